"""The statistics of a permutation."""

import functools
from collections.abc import Collection
from typing import Any

import numpy as np

from permkit import _core
from permkit._errors import chosen_figures
from permkit._integers import read_integers
from permkit._rows import long_numbers, records
from permkit._types import Array, Values

# In the order of pk_statistic.
_STATISTICS = (
    "inversions",
    "sign",
    "cycles",
    "fixed_points",
    "descents",
    "longest_increasing",
    "longest_decreasing",
    "major_index",
    "excedances",
)
_FIGURES = (*_STATISTICS, "size", "order", "cycle_type")
_DEFAULT_FIGURES = ("size", "inversions", "sign", "order", *_STATISTICS[2:6])


def count_inversions(p: Values, *, threads: int | None = None) -> Any:
    """The number of pairs i < j with `p[i] > p[j]`: an int, or an int64 array for 2-D `p`.

    >>> permkit.count_inversions([2, 0, 1])
    2
    >>> permkit.count_inversions([[0, 1, 2], [2, 1, 0]])
    array([0, 3])
    """
    counts = records("count_inversions", read_integers("p", p), np.int64, 1, threads)
    return counts.item() if counts.ndim == 1 else counts.ravel()


def stats(
    p: Values, *, figures: Collection[str] | None = None, threads: int | None = None
) -> dict[str, Any]:
    """The figures of the command `permkit stats`, by name.

    `figures` chooses which to compute. Beside the default ones there are `major_index`,
    `excedances`, `longest_decreasing` and `cycle_type`. For 2-D `p` each value has an entry for
    each row, so the result suits `pandas.DataFrame`.

    >>> permkit.stats([4, 8, 0, 7, 1, 5, 3, 6, 2])
    {'size': 9, 'inversions': 20, 'sign': 1, 'order': 15, 'cycles': 3, 'fixed_points': 1,
     'descents': 4, 'longest_increasing': 4}
    >>> permkit.stats([[1, 0, 2], [1, 2, 0]], figures=["sign", "cycle_type"])
    {'sign': array([-1,  1]), 'cycle_type': [[2, 1], [3]]}
    """
    array = read_integers("p", p)
    n, is_single = array.shape[-1], array.ndim == 1
    names = _DEFAULT_FIGURES if figures is None else tuple(chosen_figures(figures, _FIGURES))
    blank, statistics, bits = _plan(names)
    measured = records("measure", array, np.int64, len(statistics), threads, bits)
    result = blank.copy()
    result.update(zip(statistics, measured.tolist() if is_single else measured.T))
    if "size" in result:
        result["size"] = n if is_single else np.full(len(array), n, np.int64)
    if "order" in result:
        order = long_numbers("order", array, _core.order_words(n), threads)
        result["order"] = order if isinstance(order, int) else _exact_array(order)
    if "cycle_type" in result:
        out = records("cycle_type", array, np.uint32, 1 + n, threads)
        result["cycle_type"] = _lengths_in(out) if is_single else [_lengths_in(row) for row in out]
    return result


@functools.lru_cache
def _plan(names: tuple[str, ...]) -> tuple[dict[str, Any], list[str], int]:
    """A result without values, the statistics among the names, and a bit for each of those."""
    statistics = [name for name in _STATISTICS if name in names]
    return dict.fromkeys(names), statistics, sum(1 << _STATISTICS.index(s) for s in statistics)


def _exact_array(numbers: list[int]) -> Array:
    return np.array(numbers, np.int64 if max(numbers, default=0) < 2**63 else object)


def _lengths_in(record: Array) -> list[int]:
    lengths: list[int] = record[1 : 1 + record.item(0)].tolist()
    return lengths
