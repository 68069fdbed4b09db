"""Reads permutations and codes, so that no conversion can make a wrong one right."""

from typing import Any

import numpy as np
from numpy import ndarray

from permkit import _core
from permkit._column import index_in
from permkit._containers import plain_cells, read_column
from permkit._errors import MOST_ITEMS, Error, entry_error, is_integer
from permkit._types import Array


def _from_objects(name: str, objects: tuple[Any, ...], shape: tuple[int, ...]) -> Array:
    array = np.empty(shape, np.int64)
    if _core.read_numbers(objects, False, array):
        return array
    for i, value in enumerate(objects):
        if not is_integer(value):
            raise entry_error(name, index_in(shape, i), value, "which is not an integer")
        if not 0 <= value < 2**32:
            raise entry_error(name, index_in(shape, i), value, "which is out of range")
    array.ravel()[:] = [int(value) for value in objects]
    return array


def read_integers(name: str, source: object) -> Array:
    """An array of one or two dimensions, and of its own integer type if it has one."""
    if type(source) is ndarray:
        if source.dtype.kind in "iu" and source.ndim in (1, 2) and source.size <= MOST_ITEMS:
            return source
    elif isinstance(source, (list, tuple)) and source:
        if type(source[0]) is int:
            return _from_objects(name, tuple(source), (len(source),))
        if (cells := plain_cells(source)) is not None:
            return _from_objects(name, cells, (len(source), len(source[0])))
    column = read_column(name, source)
    values = column.array()
    shape, kind = values.shape, values.dtype.kind
    if values.ndim not in (1, 2):
        raise Error(f"{name} must have one or two dimensions, but its shape is {shape}")
    if values.size and (column.scale is not None or kind not in "iuO"):
        held = column.scale or values.dtype
        raise Error(f"{name} must hold integers, not {held}", index_in(shape, 0))
    if kind not in "iu":
        return _from_objects(name, column.objects(), shape)
    if column.missing is not None:
        index = index_in(shape, int(column.missing.argmax()))
        raise entry_error(name, index, None, "which is not an integer")
    # A list of rows is a list, whatever type its rows have.
    is_list_of_rows = values.ndim == 2 and len(getattr(source, "shape", ())) != 2
    return values.astype(np.int64, copy=False) if is_list_of_rows else values
