"""Reads permutations and codes, so that no conversion can make a wrong one right."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from permkit import _core
from permkit._columns import read_array
from permkit._errors import Error, entry_error, is_integer
from permkit._types import Array


def _index_in(shape: tuple[int, ...], flat_index: int) -> int | tuple[int, int]:
    return flat_index if len(shape) == 1 else divmod(flat_index, shape[1])


def _checked(name: str, objects: Sequence[Any], shape: tuple[int, ...]) -> list[int]:
    for i, value in enumerate(objects):
        if not is_integer(value):
            raise entry_error(name, _index_in(shape, i), value, "which is not an integer")
        if not 0 <= value < 2**32:
            raise entry_error(name, _index_in(shape, i), value, "which is out of range")
    return [int(value) for value in objects]


def _from_objects(name: str, objects: tuple[Any, ...], shape: tuple[int, ...]) -> Array:
    array = np.empty(shape, np.int64)
    if not _core.read_numbers(objects, False, array):
        array.ravel()[:] = _checked(name, objects, shape)
    return array


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1


def _from_list(name: str, items: Sequence[Any]) -> Array:
    if len(items) == 0 or type(items[0]) is int or not _is_row(items[0]):
        return _from_objects(name, tuple(items), (len(items),))
    n = len(items[0])
    for i, row in enumerate(items):
        if not _is_row(row) or len(row) != n:
            raise Error(f"{name}[{i}] is not a row of {n} items, as {name}[0] is", i)
    return _from_objects(name, tuple(itertools.chain.from_iterable(items)), (len(items), n))


def read_integers(name: str, source: object) -> Array:
    """An array of one or two dimensions, and of its own integer type if it has one."""
    if type(source) is np.ndarray and source.dtype.kind in "iu" and 1 <= source.ndim <= 2:
        return source
    if isinstance(source, (list, tuple)):
        return _from_list(name, source)
    array = read_array(name, source)
    if array.ndim > 2:
        raise Error(f"{name} must have one or two dimensions, but its shape is {array.shape}")
    if type(array) is not np.ndarray:
        index = _index_in(array.shape, int(np.ma.getmaskarray(array).argmax()))
        raise entry_error(name, index, None, "which is not an integer")
    if array.dtype.kind in "iu":
        return array
    if array.dtype.kind == "O" and array.ndim == 1:
        return _from_list(name, array.tolist())
    if array.dtype.kind == "O" or array.size == 0:
        return _from_objects(name, tuple(array.flat), array.shape)
    raise Error(f"{name} must hold integers, not {array.dtype}", _index_in(array.shape, 0))
