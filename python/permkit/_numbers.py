"""Reads columns of numbers, so that no conversion can change their order or make a tie."""

import decimal
import numbers
from typing import Any

import numpy as np

from permkit import _core
from permkit._columns import (
    frame_as_array,
    frame_columns,
    is_null,
    read_array,
    require_1d,
    split_mask,
)
from permkit._errors import Error, entry_error
from permkit._types import Array, Numbers

# The types that the library takes.
_WIDE_TYPES = {"f": np.dtype(np.float64), "i": np.dtype(np.int64), "u": np.dtype(np.uint64)}
_PLAIN_TYPES = frozenset(_WIDE_TYPES.values())


def _dense_ranks(values: Array) -> Array:
    """Stands in for numbers that no 64-bit type holds exactly."""
    return np.unique(values, return_inverse=True)[1].astype(np.int64)


def _exact(name: str, index: int, value: Any) -> Any:
    """A number that Python compares exactly with any other, or None if it is missing."""
    if is_null(value) or (isinstance(value, decimal.Decimal) and value.is_nan()):
        return None
    if isinstance(value, np.timedelta64) or not isinstance(
        value, numbers.Real | decimal.Decimal | np.bool_
    ):
        raise entry_error(name, index, value, "which is not a number")
    return value.item() if isinstance(value, np.generic) else value


def _from_objects(name: str, objects: tuple[Any, ...]) -> Numbers:
    has_floats = len(objects) == 0 or type(objects[0]) is not int
    plain = np.empty(len(objects), np.float64 if has_floats else np.int64)
    if _core.read_numbers(objects, has_floats, plain):
        return plain, None
    exact = [_exact(name, i, value) for i, value in enumerate(objects)]
    missing = np.array([value is None for value in exact])
    filled = [0 if value is None else value for value in exact]
    if all(
        type(value) is float or (type(value) is int and abs(value) <= 2**53) for value in filled
    ):
        return np.array(filled, np.float64), missing
    return _dense_ranks(np.array(filled, object)), missing


def _from_array(name: str, array: Array) -> Numbers:
    values, missing = split_mask(array)
    kind = values.dtype.kind
    if kind == "O":
        return _from_objects(name, tuple(array.tolist()))
    if kind in "mM" or (kind == "f" and values.itemsize > 8):
        is_nan = values != values
        wide = _dense_ranks(values) if kind == "f" else values.astype(np.int64)
        return wide, is_nan if missing is None else is_nan | missing
    if kind not in "biuf":
        raise Error(f"{name} must hold numbers, not {values.dtype}", 0 if len(values) else None)
    return _widened(values), missing


def _widened(values: Array) -> Array:
    # The library has no stride of 0, which a broadcast array has.
    return values.astype(_WIDE_TYPES.get(values.dtype.kind, np.int64), copy=values.strides[0] == 0)


def read_numbers(name: str, source: object) -> Numbers:
    if (
        type(source) is np.ndarray
        and source.dtype in _PLAIN_TYPES
        and source.ndim == 1
        and source.strides[0]
    ):
        return source, None
    if isinstance(source, (list, tuple)):
        return _from_objects(name, tuple(source))
    array = read_array(name, source)
    require_1d(name, array)
    return _from_array(name, array)


def _nested(name: str, source: object) -> Array:
    if not isinstance(source, list | tuple):
        is_scalar = np.isscalar(source) or is_null(source) or getattr(source, "ndim", 1) == 0
        return np.ma.asarray(source) if is_scalar else read_array(name, source)
    if not any(isinstance(row, list | tuple) or getattr(row, "ndim", 0) for row in source):
        return np.fromiter(source, object)
    rows = [_nested(f"{name}[{i}]", row).astype(object) for i, row in enumerate(source)]
    if len({row.shape for row in rows}) > 1:
        raise Error(f"the rows of {name} differ in length")
    return np.ma.stack(rows)


def read_number_array(name: str, source: object) -> Numbers:
    """As read_numbers(), in any number of dimensions. All the numbers compare exactly."""
    array = _nested(name, source)
    values, missing = _from_array(name, array.ravel())
    return values.reshape(array.shape), None if missing is None else missing.reshape(array.shape)


def numeric_positions(table: Any) -> list[int] | None:
    """Which columns of a frame have a type of numbers or booleans. None if it is no frame."""
    columns = frame_columns(table)
    if columns is None:
        return None
    arrays = (read_array(str(name), column) for name, column in columns)
    return [i for i, array in enumerate(arrays) if array.dtype.kind in "biuf"]


def read_table(table: Any, positions: list[int] | None = None) -> tuple[Numbers, ...]:
    """The columns of a frame, a 2-D array or a list of rows. `positions` picks a frame's."""
    if positions is not None and (columns := frame_columns(table)) is not None:
        return tuple(read_numbers(f"table[{columns[i][0]!r}]", columns[i][1]) for i in positions)
    array = frame_as_array(table)
    if array is None and (columns := frame_columns(table)) is not None:
        return tuple(read_numbers(f"table[{name!r}]", column) for name, column in columns)
    if array is None:
        is_list = isinstance(table, list | tuple)
        array = np.array(table, object) if is_list else read_array("table", table)
    if array.ndim != 2:
        raise Error(f"table must have two dimensions, but its shape is {array.shape}")
    if type(array) is np.ndarray and array.dtype.kind in "biuf" and array.itemsize <= 8:
        return tuple((column, None) for column in _widened(array).T)
    return tuple(read_numbers(f"table[:, {i}]", column) for i, column in enumerate(array.T))


def find_missing(column: Numbers) -> Array:
    values, missing = column
    is_nan: Array = values != values
    return is_nan if missing is None else is_nan | missing
