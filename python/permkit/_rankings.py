"""Ranks, sorting and rank correlations of numbers with ties."""

import math
import sys
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from permkit import _core
from permkit._columns import is_from
from permkit._errors import Error, choice
from permkit._numbers import find_missing, read_numbers, read_table
from permkit._types import Numbers, Positions, Values

NanPolicy: TypeAlias = Literal["propagate", "omit", "raise"]

_NAN_POLICIES = ("propagate", "omit", "raise")
# In the order of pk_ties, and of pk_correlation.
_TIE_METHODS = ("average", "min", "max", "dense", "ordinal")
_CORRELATIONS = ("kendall", "spearman")


class Correlation(NamedTuple):
    """A rank correlation and its two-sided p-value."""

    statistic: float
    pvalue: float


def _refuse_missing(name: str, column: Numbers) -> None:
    is_missing = find_missing(column)
    if is_missing.any():
        index = int(is_missing.argmax())
        raise Error(f'{name}[{index}] is missing; nan_policy="omit" leaves it out', index)


def _correlate(
    method: Callable[[Numbers, Numbers, int, int | None], tuple[int, float, float]],
    x: Values,
    y: Values,
    nan_policy: NanPolicy,
    threads: int | None,
) -> Correlation:
    choice("nan_policy", nan_policy, _NAN_POLICIES)
    first, second = read_numbers("x", x), read_numbers("y", y)
    n = len(first[0])
    if len(second[0]) != n:
        raise Error(f"x has {n} items, but y has {len(second[0])}")
    items, statistic, pvalue = method(first, second, n, threads)
    if items < n and nan_policy == "raise":
        _refuse_missing("x", first)
        _refuse_missing("y", second)
    if items < n and nan_policy == "propagate":
        return Correlation(math.nan, math.nan)
    return Correlation(statistic, pvalue)


def kendalltau(
    x: Values, y: Values, *, nan_policy: NanPolicy = "propagate", threads: int | None = None
) -> Correlation:
    """Kendall's tau-b and its p-value, as `scipy.stats.kendalltau` gives them by default.

    A NaN, a null or a masked entry is missing. It makes the result NaN, unless `nan_policy` is
    "omit", which leaves its pair out, or "raise". A constant side makes the result NaN too.

    >>> tau, p = permkit.kendalltau([12, 2, 1, 12, 2], [1, 4, 7, 1, 0])
    >>> round(tau, 4), round(p, 4)
    (-0.4714, 0.2827)
    """
    return _correlate(_core.kendall, x, y, nan_policy, threads)


def spearmanr(
    x: Values, y: Values, *, nan_policy: NanPolicy = "propagate", threads: int | None = None
) -> Correlation:
    """Spearman's rho and its p-value, as `scipy.stats.spearmanr` gives them for two columns.

    Missing numbers are as for `kendalltau`.

    >>> result = permkit.spearmanr([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])
    >>> round(result.statistic, 4), round(result.pvalue, 4)
    (0.8208, 0.0886)
    """
    return _correlate(_core.spearman, x, y, nan_policy, threads)


def argsort(x: Values, descending: bool = False, *, threads: int | None = None) -> Positions:
    """The positions that sort the numbers. It is stable in both directions; missing ones go last.

    >>> permkit.argsort([2.5, None, 7, 2.5], descending=True)
    array([2, 0, 3, 1])
    """
    return _sorting_order(read_numbers("x", x), descending, threads)


def _sorting_order(column: Numbers, descending: bool, threads: int | None) -> Positions:
    out = np.empty(len(column[0]), np.uint32)
    _core.argsort(column, descending, out, threads)
    return out.astype(np.int64)


def rankdata(
    x: Values,
    method: Literal["average", "min", "max", "dense", "ordinal"] = "average",
    *,
    nan_policy: NanPolicy = "propagate",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The rank of each number, as `scipy.stats.rankdata` gives it. Ranks count from 1.

    `method` says which rank tied numbers get. A missing number makes all ranks NaN, or only its
    own if `nan_policy` is "omit".

    >>> permkit.rankdata([10, 20, 20, 30])
    array([1. , 2.5, 2.5, 4. ])
    """
    ties = choice("method", method, _TIE_METHODS)
    choice("nan_policy", nan_policy, _NAN_POLICIES)
    column = read_numbers("x", x)
    ranks = np.empty(len(column[0]))
    if method == "ordinal":
        ranks[_sorting_order(column, False, threads)] = np.arange(1.0, len(ranks) + 1)
        ranks[find_missing(column)] = math.nan
    else:
        _core.rank_column(column, ties, ranks, threads)
    # argmax() finds a NaN if there is one.
    if nan_policy != "omit" and len(ranks) and math.isnan(ranks.item(ranks.argmax())):
        if nan_policy == "raise":
            _refuse_missing("x", column)
        ranks.fill(math.nan)
    return ranks


def corr(
    table: Any, method: Literal["kendall", "spearman"] = "kendall", *, threads: int | None = None
) -> Any:
    """The correlation of every two columns of a 2-D array, or of a pandas or Polars frame.

    A frame comes back as one. Missing numbers are left out pair by pair.

    >>> permkit.corr([[1, 1, 5], [2, 3, 4], [3, 2, 3], [4, 4, 2], [5, 5, 1]])
    array([[ 1. ,  0.8, -1. ],
           [ 0.8,  1. , -0.8],
           [-1. , -0.8,  1. ]])
    """
    correlation = choice("method", method, _CORRELATIONS)
    columns = read_table(table)
    matrix = np.empty((len(columns), len(columns)))
    if columns:
        _core.correlation_matrix(columns, len(columns[0][0]), correlation, matrix, threads)
    if is_from(table, "pandas", "DataFrame"):
        return sys.modules["pandas"].DataFrame(matrix.T, table.columns, table.columns, copy=False)
    if is_from(table, "polars", "DataFrame"):
        return sys.modules["polars"].DataFrame(matrix, table.columns, orient="col")
    return matrix
