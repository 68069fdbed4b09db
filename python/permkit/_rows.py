"""Runs the library on a permutation or a code, or on each row of a 2-D array of them."""

import sys

import numpy as np
from numpy.typing import DTypeLike

from permkit import _core
from permkit._errors import MOST_ITEMS, Error, Fault, Status, entry_error, entry_name
from permkit._types import Array

# The names of arguments that are codes. Their entries have a bound of their own.
_CODES = ("code", "table")


def _worded(fault: Fault, name: str, array: Array) -> Error:
    def index_of(position: int) -> int | tuple[int, int]:
        return position if array.ndim == 1 else (fault.row, position)

    n, index = array.shape[-1], index_of(fault.position)
    if fault.status == Status.REPEATED:
        reason = f"which already stands at {entry_name(name, index_of(fault.first_position))}"
    elif fault.status == Status.TOO_LARGE:
        return Error(f"{name} has {n} items, but the limit is {MOST_ITEMS}")
    elif fault.status != Status.OUT_OF_RANGE:
        return Error(f"{name} changed during the call")
    elif name in _CODES:
        reason = f"but that entry of a code of {n} items must be from 0 to {n - 1 - fault.position}"
    else:
        reason = f"but a permutation of {n} items holds 0 to {n - 1}"
        if array[index] == n and array.min() == 1:
            reason += "; subtract 1 if it counts from 1"
    return entry_error(name, index, array[index], reason)


def converted(
    operation: str,
    name: str,
    array: Array,
    threads: int | None,
    setting: int = 0,
    b: Array | None = None,
) -> Array:
    """The result of an operation that gives n values, each below n, for each row."""
    shape, dtype = array.shape, array.dtype
    if dtype.itemsize < 8 and shape[-1] > 1 << (8 * dtype.itemsize - (dtype.kind == "i")):
        dtype = np.dtype(np.int64)
    out = np.empty(shape, dtype)
    try:
        _core.for_rows(operation, array, b, setting, out, threads)
    except Fault as fault:
        culprit = ("b", b) if b is not None and fault.array == 1 else (name, array)
        raise _worded(fault, *culprit) from None
    return out


def records(
    operation: str, p: Array, dtype: DTypeLike, length: int, threads: int | None, setting: int = 0
) -> Array:
    """The record of `length` numbers that an operation gives for each row."""
    out = np.empty(length if p.ndim == 1 else (len(p), length), dtype)
    try:
        _core.for_rows(operation, p, None, setting, out, threads)
    except Fault as fault:
        raise _worded(fault, "p", p) from None
    return out


def long_numbers(operation: str, p: Array, words: int, threads: int | None) -> int | list[int]:
    """The Python integer that an operation gives, or a list with one for each row."""
    out = records(operation, p, np.uint64, words, threads)
    if words == 1:
        numbers: int | list[int] = out.item() if p.ndim == 1 else out.ravel().tolist()
        return numbers
    if sys.byteorder == "big":
        out = out.byteswap()
    if p.ndim == 1:
        return int.from_bytes(out.tobytes(), "little")
    return [int.from_bytes(row.tobytes(), "little") for row in out]
