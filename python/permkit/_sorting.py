"""The order and the ranks of numbers with ties."""

import math
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from permkit import _core
from permkit._errors import choice, either_name
from permkit._numbers import find_missing, read_along, read_number_array, read_numbers
from permkit._slices import (
    NAN_POLICIES,
    NanPolicy,
    axis_among,
    flattened,
    refuse_missing,
    slices_along,
)
from permkit._types import Positions, Values

# In the order of pk_ties.
_TIE_METHODS = ("average", "min", "max", "dense", "ordinal")


def argsort(x: Values, descending: bool = False, *, threads: int | None = None) -> Positions:
    """The positions that sort the numbers. It is stable in both directions; missing ones go last.

    >>> permkit.argsort([2.5, None, 7, 2.5], descending=True)
    array([2, 0, 3, 1])
    """
    column = read_numbers("x", x)
    out = np.empty(len(column[0]), np.uint32)
    _core.argsort(column, descending, out, threads)
    return out.astype(np.int64)


def rankdata(
    x: Values | None = None,
    method: Literal["average", "min", "max", "dense", "ordinal"] = "average",
    *,
    axis: int | None = None,
    nan_policy: NanPolicy = "propagate",
    a: Values | None = None,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The rank of each number, as `scipy.stats.rankdata` gives it. Ranks are floats, from 1.

    `method` says which rank tied numbers get. Each slice along `axis` is ranked by itself; without
    an axis the array is flattened. A missing number makes all ranks of its slice NaN, or only its
    own if `nan_policy` is "omit". `a` is SciPy's name for `x`. An ordered categorical is ranked in
    its declared order.

    >>> permkit.rankdata([10, 20, 20, 30])
    array([1. , 2.5, 2.5, 4. ])
    >>> permkit.rankdata([[7, 3, 5], [1, 1, 2]], "min", axis=1)
    array([[3., 1., 2.],
           [1., 1., 3.]])
    """
    ties = choice("method", method, _TIE_METHODS)
    if nan_policy != "propagate":
        choice("nan_policy", nan_policy, NAN_POLICIES)
    source = x if a is None else either_name("x", x, "a", a)
    numbers = slices = (
        read_number_array("x", source) if axis is None else read_along("x", source, axis)
    )
    if axis is not None:
        axis = axis_among(numbers[0].ndim, axis)
        slices = slices_along(numbers, [axis])
    elif numbers[0].ndim != 1:
        slices = flattened(numbers)
    ranks = np.empty(slices[0].shape)
    has_nan = _core.rank_slices(slices, ties, ranks, threads)
    if method == "ordinal":
        is_missing = find_missing(slices)
        ranks[is_missing] = math.nan
        has_nan = bool(np.count_nonzero(is_missing))
    if has_nan and nan_policy != "omit":
        if nan_policy == "raise":
            refuse_missing("x", numbers)
        ranks[np.isnan(ranks).any(axis=-1)] = math.nan
    return ranks if axis is None else np.moveaxis(ranks, -1, axis)
