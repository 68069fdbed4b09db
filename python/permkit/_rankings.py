"""Rank correlations with their p-values, under SciPy's names."""

import functools
import math
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from permkit import _core
from permkit._containers import frame_columns, is_frame
from permkit._errors import Error, Fault, Status, choice, either_name, entry_name, shown, warn
from permkit._numbers import find_missing, read_along, read_number_array, read_numbers
from permkit._pairing import warn_of_labels
from permkit._slices import (
    NAN_POLICIES,
    NanPolicy,
    axis_among,
    broadcast,
    flattened,
    refuse_missing,
    slices_along,
)
from permkit._types import Array, Numbers, Values

Alternative: TypeAlias = Literal["two-sided", "less", "greater"]

# In the order of pk_alternative, pk_tau_variant, pk_p_value_method and pk_correlation.
_ALTERNATIVES = ("two-sided", "less", "greater")
_VARIANTS = ("b", "c")
_P_VALUE_METHODS = ("auto", "exact", "asymptotic")
CORRELATIONS = ("kendall", "spearman")

_WHY_NOT_EXACT = {
    Status.REPEATED: "is not possible with ties",
    Status.TOO_LARGE: "would take too long",
}


class Correlation(NamedTuple):
    """A rank correlation and its p-value: two floats, or two arrays of them."""

    statistic: Any
    pvalue: Any

    @property
    def correlation(self) -> Any:
        """SciPy's other name for `statistic`."""
        return self.statistic


def kendalltau(
    x: Values,
    y: Values,
    *,
    nan_policy: NanPolicy = "propagate",
    method: Literal["auto", "exact", "asymptotic"] = "auto",
    variant: Literal["b", "c"] = "b",
    alternative: Alternative = "two-sided",
    axis: int | tuple[int, ...] | None = None,
    keepdims: bool = False,
    threads: int | None = None,
) -> Correlation:
    """Kendall's tau and its p-value, as `scipy.stats.kendalltau` gives them.

    `method` says how the p-value is found. "auto" is exact for up to 33 items without ties.
    With an `axis`, the arrays are broadcast, and each slice along it gets a result. Without one
    they are flattened. `keepdims` leaves the axis in the result, with a length of 1.

    A NaN, a null or a masked entry is missing. It makes the result NaN, unless `nan_policy` is
    "omit", which leaves its pair out, or "raise". Constant or too short input gives NaN, with a
    RuntimeWarning. An ordered categorical is ranked in its declared order.

    >>> tau, p = permkit.kendalltau([12, 2, 1, 12, 2], [1, 4, 7, 1, 0])
    >>> round(tau, 4), round(p, 4)
    (-0.4714, 0.2827)
    >>> permkit.kendalltau([[1, 2, 3, 5, 4], [5, 4, 3, 2, 1]], range(5), axis=1).statistic
    array([ 0.8, -1. ])
    """
    try:
        settings = _kendall_settings(nan_policy, variant, method, alternative)
    except TypeError:  # the cache cannot hold what is no string
        settings = _kendall_settings.__wrapped__(nan_policy, variant, method, alternative)
    if axis is None:
        first, second = read_number_array("x", x), read_number_array("y", y)
    else:
        first, second = read_along("x", x, axis), read_along("y", y, axis)
    if hasattr(x, "axes"):
        warn_of_labels("x and y", x, y, (0, -1))
    if axis is None and not keepdims and method != "exact" and first[0].ndim == 1 == second[0].ndim:
        return _correlate_pair(_core.kendall, first, second, settings, nan_policy, threads)
    if nan_policy == "raise":
        refuse_missing("x", first)
        refuse_missing("y", second)
    first, second, kept_shape = _paired_slices(first, second, axis)
    results = _kendall_of_slices(first, second, settings, nan_policy, threads)
    if keepdims:
        results = results.reshape(2, *kept_shape)
    return Correlation(*(results if results.ndim > 1 else results.tolist()))


@functools.cache
def _kendall_settings(nan_policy: str, variant: str, method: str, alternative: str) -> bytes:
    choice("nan_policy", nan_policy, NAN_POLICIES)
    return bytes(
        [
            choice("variant", variant, _VARIANTS),
            choice("method", method, _P_VALUE_METHODS),
            choice("alternative", alternative, _ALTERNATIVES),
        ]
    )


def _unequal(x_items: int, y_items: int) -> Error:
    return Error(f"x has {x_items} items, but y has {y_items}")


def _correlate_pair(
    correlate: Any,
    x: Numbers,
    y: Numbers,
    settings: bytes | int,
    nan_policy: NanPolicy,
    threads: int | None,
) -> Correlation:
    """The correlation of two 1-D columns."""
    n = len(x[0])
    if len(y[0]) != n:
        raise _unequal(n, len(y[0]))
    items, statistic, pvalue = correlate(x, y, n, threads, settings)
    if items < n and nan_policy == "raise":
        refuse_missing("x", x)
        refuse_missing("y", y)
    if items < n and nan_policy == "propagate":
        return Correlation(math.nan, math.nan)
    if pvalue != pvalue:
        _warn_of_nan("the p-value" if statistic == statistic else "the correlation", items)
    # This takes half the time of Correlation().
    return tuple.__new__(Correlation, (statistic, pvalue))


def _warn_of_nan(result: str, items: int) -> None:
    reason = "an input is constant"
    if items < 2 or result == "the p-value":
        reason = f"the input is too short, with {items} complete pair{'s' * (items != 1)}"
    warn(f"{result} is NaN: {reason}", RuntimeWarning)


def warn_of_nans(is_undefined: Array) -> None:
    if count := np.count_nonzero(is_undefined):
        warn(
            f"NaN in {count} of {is_undefined.size} results: an input is constant or too short",
            RuntimeWarning,
        )


def _paired_slices(
    x: Numbers, y: Numbers, axis: int | tuple[int, ...] | None
) -> tuple[Numbers, Numbers, list[int]]:
    """The slices of both, in one shape; and the result's shape under `keepdims`."""
    if axis is None:
        if x[0].size != y[0].size:
            raise _unequal(x[0].size, y[0].size)
        return flattened(x), flattened(y), [1] * max(x[0].ndim, y[0].ndim)
    try:
        shape = np.broadcast_shapes(x[0].shape, y[0].shape, (1,))
    except ValueError:
        raise Error(f"the shapes {x[0].shape} and {y[0].shape} do not broadcast") from None
    axes = [axis_among(len(shape), each) for each in (axis if isinstance(axis, tuple) else [axis])]
    if len(set(axes)) < len(axes):
        raise Error(f"axis must not name an axis twice, as {shown(axis)} does")
    x, y = (slices_along(broadcast(each, shape), axes) for each in (x, y))
    return x, y, [1 if i in axes else length for i, length in enumerate(shape)]


def _kendall_of_slices(
    x: Numbers, y: Numbers, settings: bytes, nan_policy: NanPolicy, threads: int | None
) -> Array:
    """The statistics, stacked on the p-values."""
    results = np.empty((2, *x[0].shape[:-1]))
    is_spoiled = np.zeros(results.shape[1:], bool)
    if nan_policy == "propagate" and (is_missing := find_missing(x) | find_missing(y)).any():
        # Hiding the whole slice makes it NaN, before its ties can fail an exact p-value.
        is_spoiled = is_missing.any(axis=-1)
        x = x[0], np.repeat(is_spoiled[..., None], x[0].shape[-1], axis=-1)
    try:
        _core.kendall_slices(x, y, settings, results, threads)
    except Fault as fault:
        raise _worded(fault, is_spoiled.shape) from None
    warn_of_nans(np.isnan(results[1]) & ~is_spoiled)
    return results


def _worded(fault: Fault, shape: tuple[int, ...]) -> Error:
    result = ""
    if shape:
        result = " for " + entry_name("result", tuple(map(int, np.unravel_index(fault.row, shape))))
    reason = _WHY_NOT_EXACT[Status(fault.status)]
    return Error(f'an exact p-value{result} {reason}; method="asymptotic" approximates it')


def spearmanr(
    x: Values | None = None,
    y: Values | None = None,
    axis: int | None = 0,
    nan_policy: NanPolicy = "propagate",
    alternative: Alternative = "two-sided",
    *,
    a: Values | None = None,
    b: Values | None = None,
    threads: int | None = None,
) -> Correlation:
    """Spearman's rho and its p-value, as `scipy.stats.spearmanr` gives them.

    A 1-D argument is one variable. A 2-D one has a variable in each column, or in each row if
    `axis` is 1. `axis=None` flattens each argument. Two variables in all give two floats, and more
    give two matrices. `a` and `b` are SciPy's names for `x` and `y`.

    Missing numbers, and constant or too short input, are as for `kendalltau`, pair by pair.

    >>> result = permkit.spearmanr([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])
    >>> round(result.statistic, 4), round(result.pvalue, 4)
    (0.8208, 0.0886)
    >>> permkit.spearmanr([[1, 1, 9], [2, 3, 8], [3, 2, 7]]).statistic
    array([[ 1. ,  0.5, -1. ],
           [ 0.5,  1. , -0.5],
           [-1. , -0.5,  1. ]])
    """
    if nan_policy != "propagate":
        choice("nan_policy", nan_policy, NAN_POLICIES)
    side = 0 if alternative == "two-sided" else choice("alternative", alternative, _ALTERNATIVES)
    if a is not None or b is not None:
        x, y = either_name("x", x, "a", a), either_name("y", y, "b", b)
    if axis is not None and (type(axis) is not int or axis != 0):
        axis = axis_among(2, axis)
    if hasattr(x, "axes"):
        warn_of_labels("x and y", x, y, (0, -1) if axis is None else (-axis,))
    if y is None or is_frame(x) or is_frame(y):
        parts = _read_parts("x", x, axis) + ([] if y is None else _read_parts("y", y, axis))
    else:
        first, second = read_number_array("x", x), read_number_array("y", y)
        if first[0].ndim == 1 == second[0].ndim:
            return _correlate_pair(_core.spearman, first, second, side, nan_policy, threads)
        parts = [("x", first), ("y", second)]
    return _spearman_of_variables(parts, axis, side, nan_policy, threads)


def _read_parts(name: str, source: object, axis: int | None) -> list[tuple[str, Numbers]]:
    """A frame's variables are read one by one, since their types need no common order."""
    if axis == 0 and (columns := frame_columns(source)):
        named = [(f"{name}[{label!r}]", column) for label, column in columns]
        return [(label, read_numbers(label, column)) for label, column in named]
    return [(name, read_number_array(name, source))]


def variables_of(name: str, numbers: Numbers, axis: int | None) -> list[Numbers]:
    """The columns of a 2-D array, or its rows if `axis` is 1. A 1-D array is one variable."""
    if axis is None or numbers[0].ndim < 2:
        return [flattened(numbers)]
    if numbers[0].ndim > 2:
        raise Error(f"{name} must have one or two dimensions, but its shape is {numbers[0].shape}")
    values, missing = slices_along(numbers, [axis])
    return [(row, None if missing is None else missing[i]) for i, row in enumerate(values)]


def _spearman_of_variables(
    parts: list[tuple[str, Numbers]],
    axis: int | None,
    alternative: int,
    nan_policy: NanPolicy,
    threads: int | None,
) -> Correlation:
    variables = tuple(each for named in parts for each in variables_of(*named, axis))
    if len(variables) < 2:
        raise Error("spearmanr needs two or more variables: give y too, or an x that has several")
    n = len(variables[0][0])
    if len(variables[-1][0]) != n:
        raise _unequal(n, len(variables[-1][0]))
    if nan_policy == "raise":
        for name, numbers in parts:
            refuse_missing(name, numbers)
    if len(variables) == 2:
        x, y = variables
        return _correlate_pair(_core.spearman, x, y, alternative, nan_policy, threads)
    rho, pvalue = np.empty((2, len(variables), len(variables)))
    method = CORRELATIONS.index("spearman")
    is_spoiled = np.zeros(len(variables), bool)
    if nan_policy == "propagate":
        is_spoiled = np.array([find_missing(each).any() for each in variables])
        hidden = variables[0][0], np.ones(n, bool)
        variables = tuple(
            hidden if spoiled else each for each, spoiled in zip(variables, is_spoiled)
        )
    _core.correlation_matrix(
        variables, variables, n, method, alternative, 0, rho, pvalue, None, threads
    )
    warn_of_nans(np.isnan(pvalue) & ~is_spoiled & ~is_spoiled[:, None])
    return Correlation(rho, pvalue)
