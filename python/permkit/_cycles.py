"""Permutations as lists of cycles."""

import bisect
import itertools
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np

from permkit import _core
from permkit._errors import (
    MOST_ITEMS,
    NO_POSITION,
    Error,
    Fault,
    Status,
    bounded,
    is_integer,
    shown,
)
from permkit._integers import read_integers
from permkit._rows import records
from permkit._types import Array, Positions, Values


def to_cycles(p: Values, *, threads: int | None = None) -> list[Any]:
    """The cycles as lists, fixed points too, each from its least element and in the order of those.

    A 2-D array gives such a list for each row.

    >>> permkit.to_cycles([2, 1, 3, 0])
    [[0, 2, 3], [1]]
    """
    array = read_integers("p", p)
    n = array.shape[-1]
    out = records("to_cycles", array, np.uint32, 1 + 2 * n, threads)
    return _cycles_in(out, n) if array.ndim == 1 else [_cycles_in(row, n) for row in out]


def _cycles_in(record: Array, n: int) -> list[list[int]]:
    elements = record[1 + n :].tolist()
    bounds = record[: 1 + record.item(0)].tolist()
    bounds[0] = 0
    return [elements[begin:end] for begin, end in itertools.pairwise(bounds)]


def from_cycles(
    cycles: Iterable[Iterable[SupportsIndex]], n: SupportsIndex, *, threads: int | None = None
) -> Positions:
    """The permutation of `n` items that has these disjoint cycles. Other items stay in place.

    The `index` of an error is (cycle, place in the cycle).

    >>> permkit.from_cycles([(0, 2, 3)], 5)
    array([2, 1, 3, 0, 4])
    """
    out = np.empty(bounded("n", n, MOST_ITEMS), np.uint32)
    elements: list[Any] = []
    ends: list[int] = []
    for cycle in cycles:
        try:
            elements.extend(cycle)
        except TypeError:
            i = len(ends)
            raise Error(f"cycles[{i}] is {shown(cycle)}, which is not a list", i) from None
        ends.append(len(elements))
    try:
        _core.from_cycles(_positions(elements), np.array(ends, np.uint32), out, threads)
    except Fault as fault:
        raise _worded(fault, elements, ends, len(out)) from None
    return out.astype(np.int64)


def _positions(elements: list[Any]) -> Array:
    """Whatever is no position becomes one that the library refuses."""
    numbers = np.empty(len(elements), np.int64)
    if not _core.read_numbers(elements, False, numbers):
        numbers[:] = [
            each if is_integer(each) and 0 <= each < NO_POSITION else -1 for each in elements
        ]
    return np.minimum(numbers.view(np.uint64), NO_POSITION).astype(np.uint32)


def _worded(fault: Fault, elements: list[Any], ends: list[int], n: int) -> Error:
    def locate(position: int) -> tuple[int, int]:
        cycle = bisect.bisect_right(ends, position)
        return cycle, position - (ends[cycle - 1] if cycle else 0)

    cycle, place = locate(fault.position)
    if fault.status == Status.REPEATED:
        reason = f"which already stands in cycles[{locate(fault.first_position)[0]}]"
    else:
        reason = f"but a permutation of {n} items holds the integers 0 to {n - 1}"
    value = shown(elements[fault.position])
    return Error(f"cycles[{cycle}][{place}] is {value}, {reason}", (cycle, place))
