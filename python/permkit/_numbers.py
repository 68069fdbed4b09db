"""Reads columns of numbers, so that no conversion can change their order or make a tie."""

import decimal
import fractions
import math
import numbers
import re
import sys
from typing import Any

import numpy as np
from numpy import empty, ndarray

from permkit import _core
from permkit._column import Column, index_in, require_1d, require_within_limit
from permkit._containers import frame_columns, is_frame, is_from, is_null, read_column, read_fields
from permkit._errors import Error, entry_error
from permkit._types import Array, Numbers

# The library takes three types. Each of NumPy's that is not too long widens to one of them.
_FLOAT64, _INT64, _UINT64 = np.dtype("f8"), np.dtype("i8"), np.dtype("u8")
_WIDE_TYPES = {
    np.dtype(order + code): wide
    for codes, wide in [("efd", _FLOAT64), ("?bhilq", _INT64), ("BHILQ", _UINT64)]
    for code in codes
    for order in "<>"
}
_LISTS, _PLAIN_NUMBERS = (list, tuple), (float, int)
# How the names of Polars' and Arrow's numbers and booleans begin.
_NUMERIC_TYPE = re.compile(r"u?int\d|(half)?float|double|decimal|bool", re.IGNORECASE)


def _dense_ranks(values: Array) -> Array:
    """Stands in for numbers that no 64-bit type holds exactly."""
    return np.unique(values, return_inverse=True)[1].astype(np.int64).reshape(values.shape)


def _exact(name: str, shape: tuple[int, ...], flat_index: int, value: Any) -> Any:
    """A number that Python compares exactly with any other, or None if it is missing."""
    if is_null(value) or (isinstance(value, decimal.Decimal) and value.is_nan()):
        return None
    if isinstance(value, np.timedelta64) or not isinstance(
        value, numbers.Real | decimal.Decimal | np.bool_
    ):
        name = name if len(shape) <= 2 else f"{name}.flat"
        raise entry_error(name, index_in(shape, flat_index), value, "which is not a number")
    if isinstance(value, np.longdouble):
        return fractions.Fraction(*value.as_integer_ratio()) if np.isfinite(value) else float(value)
    return value.item() if isinstance(value, np.generic) else value


def _from_objects(name: str, objects: tuple[Any, ...], shape: tuple[int, ...]) -> Numbers:
    has_floats = not objects or type(objects[0]) is not int
    plain = empty(shape, _FLOAT64 if has_floats else _INT64)
    if _core.read_numbers(objects, has_floats, plain):
        return plain, None
    exact = [_exact(name, shape, i, value) for i, value in enumerate(objects)]
    missing = np.array([value is None for value in exact]).reshape(shape)
    filled = [0 if value is None else value for value in exact]
    if all(
        type(value) is float or (type(value) is int and abs(value) <= 2**53) for value in filled
    ):
        return np.array(filled, np.float64).reshape(shape), missing
    return _dense_ranks(np.array(filled, object).reshape(shape)), missing


def _from_column(name: str, column: Column) -> Numbers:
    values, missing = column.array(), column.missing
    if values.dtype.kind == "O":
        return _from_objects(name, column.objects(), values.shape)
    if values.dtype.type is np.longdouble:
        values, missing = _dense_ranks(values), np.isnan(values) | column.mask()
    if values.dtype not in _WIDE_TYPES:
        index = index_in(values.shape, 0) if values.size else None
        raise Error(f"{name} must hold numbers, not {values.dtype}", index)
    # The library has no stride of 0, which a broadcast array has.
    wide = values.astype(_WIDE_TYPES[values.dtype], copy=0 in values.strides)
    return wide, None if missing is None else np.asarray(missing, order="C")


def _from_1d(name: str, column: Column) -> Numbers:
    require_1d(name, column)
    return _from_column(name, column)


def read_number_array(name: str, source: object, only_1d: bool = False) -> Numbers:
    """Numbers in any number of dimensions, which all compare exactly."""
    if type(source) is ndarray:
        dtype = source.dtype
        if (dtype is _FLOAT64 or dtype is _INT64) and source.strides == (8,):
            return source, None
        if dtype in _WIDE_TYPES and source.ndim == 1 and source.strides[0]:
            return source.astype(_WIDE_TYPES[dtype], copy=False), None
    elif isinstance(source, _LISTS) and source and isinstance(source[0], _PLAIN_NUMBERS):
        return _from_objects(name, tuple(source), (len(source),))
    elif isinstance(source, numbers.Number) and not only_1d:
        return _from_objects(name, (source,), ())
    column = read_column(name, source, ranked=True)
    if only_1d:
        require_1d(name, column)
    require_within_limit(name, math.prod(column.shape))
    return _from_column(name, column)


def read_numbers(name: str, source: object) -> Numbers:
    return read_number_array(name, source, True)


def _is_numeric(column: Any) -> bool:
    if is_from(column, "pandas", "Series"):
        return bool(sys.modules["pandas"].api.types.is_numeric_dtype(column.dtype))
    dtype = column.dtype if is_from(column, "polars", "Series") else column.type
    return _NUMERIC_TYPE.match(str(dtype)) is not None


def numeric_positions(table: Any) -> list[int] | None:
    """Which columns of a frame have a type of numbers or booleans. None if it is no frame."""
    columns = frame_columns(table)
    return None if columns is None else [i for i, (_, c) in enumerate(columns) if _is_numeric(c)]


def read_table(name: str, table: Any, positions: list[int] | None = None) -> tuple[Numbers, ...]:
    """The columns of a frame, a 2-D array or a list of rows. `positions` picks a frame's."""
    if positions is not None and (columns := frame_columns(table)) is not None:
        return tuple(read_numbers(f"{name}[{columns[i][0]!r}]", columns[i][1]) for i in positions)
    found = read_fields(name, table, ranked=True)
    if not isinstance(found, Column):
        return tuple(_from_1d(f"{name}[{label!r}]", column) for label, column in found)
    if len(found.shape) != 2:
        raise Error(f"{name} must have two dimensions, but its shape is {found.shape}")
    values = found.array()
    if found.missing is None and values.dtype in _WIDE_TYPES:
        return tuple((column, None) for column in _from_column(name, found)[0].T)
    if values.dtype.kind == "O":
        cells, (n, width) = found.objects(), values.shape
        return tuple(_from_objects(f"{name}[:, {i}]", cells[i::width], (n,)) for i in range(width))
    parts = enumerate(zip(values.T, found.mask().T))
    return tuple(_from_column(f"{name}[:, {i}]", Column(*part)) for i, part in parts)


def read_along(name: str, source: object, axis: object) -> Numbers:
    """As read_number_array(), for numbers that are compared only along the axis."""
    columns = read_table(name, source) if axis == 0 and is_frame(source) else ()
    if not columns:
        return read_number_array(name, source)
    is_mixed = len({values.dtype for values, _ in columns}) > 1
    stacked = np.stack([_dense_ranks(values) if is_mixed else values for values, _ in columns])
    return stacked.T, np.stack([find_missing(column) for column in columns]).T


def find_missing(column: Numbers) -> Array:
    values, missing = column
    is_nan: Array = values != values
    return is_nan if missing is None else is_nan | missing
