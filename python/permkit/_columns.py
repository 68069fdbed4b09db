"""Takes a column out of whatever holds it, without changing any value.

NumPy's own conversions will not do: they turn True beside integers into 1, 7 beside strings into
"7", and integers beside a null into rounded floats.
"""

import array
import re
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from permkit._arrow import read_arrow
from permkit._errors import Error
from permkit._key_list import KeyList
from permkit._types import Array

_NOT_COLUMNS = (str, bytes, set, frozenset, Mapping)
# From this many rows on, reading a frame's columns one by one costs less than copying them.
_FEWEST_ROWS_BY_COLUMN = 10_000
_POLARS_NUMBERS = re.compile("U?Int(8|16|32|64)|Float(32|64)")


def is_from(source: object, module: str, *classes: str) -> bool:
    """A library that is not imported cannot have made the object, so this imports none."""
    library = sys.modules.get(module)
    return library is not None and isinstance(source, tuple(getattr(library, c) for c in classes))


def is_null(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return bool(value != value)
    pandas = sys.modules.get("pandas")
    return (
        value is None
        or value is np.ma.masked
        or (pandas is not None and (value is pandas.NA or value is pandas.NaT))
    )


def _read_pandas(source: Any) -> Array | KeyList:
    if isinstance(source.dtype, np.dtype):
        return np.asarray(source)
    values = getattr(source, "array", source)
    if hasattr(values, "categories"):
        return np.asarray(values.astype(object))
    if getattr(values.dtype, "storage", "").startswith("pyarrow"):
        return _read_other(values.__arrow_array__())
    if values.dtype.kind in "biuf" and hasattr(values.dtype, "numpy_dtype"):
        numbers = values.to_numpy(values.dtype.numpy_dtype, na_value=0)
        return np.ma.MaskedArray(numbers, values.isna())
    if hasattr(values.dtype, "tz"):
        return np.asarray(values.tz_convert(None))
    return np.asarray(values.to_numpy(object, na_value=None))


def frame_columns(source: Any) -> list[tuple[object, object]] | None:
    """The names and columns of a frame; None for anything else."""
    if is_from(source, "pandas", "DataFrame"):
        return list(source.items())
    if is_from(source, "polars", "DataFrame"):
        return list(zip(source.columns, source.get_columns()))
    if is_from(source, "pyarrow", "Table", "RecordBatch"):
        return list(zip(source.column_names, source.columns))
    return None


def frame_as_array(source: Any) -> Array | None:
    """A short frame whose columns all have one of NumPy's number types; None for anything else."""
    is_pandas = is_from(source, "pandas", "DataFrame")
    if not is_pandas and not is_from(source, "polars", "DataFrame"):
        return None
    dtypes = set(source.dtypes)
    if len(dtypes) != 1 or len(source) >= _FEWEST_ROWS_BY_COLUMN:
        return None
    dtype = dtypes.pop()
    if is_pandas:
        return source.to_numpy() if isinstance(dtype, np.dtype) and dtype.kind in "biuf" else None
    if not _POLARS_NUMBERS.fullmatch(str(dtype)):
        return None
    # Integers beside a null come as rounded floats.
    values: Array = source.to_numpy()
    return values if values.dtype.name == str(dtype).lower() else None


def _read_frame(columns: list[tuple[object, object]]) -> Array:
    arrays = [read_array(str(name), column) for name, column in columns]
    if len({each.dtype for each in arrays}) > 1:
        arrays = [each.astype(object) for each in arrays]
    return np.ma.column_stack(arrays)


def _needs_objects(source: Any) -> bool:
    """Polars exports Python objects as their addresses, and rounds integers of 128 bits."""
    if not is_from(source, "polars", "Series"):
        return False
    return str(source.dtype) in ("Object", "Int128", "UInt128")


def _read_other(source: Any) -> Array | KeyList:
    if columns := frame_columns(source):
        return _read_frame(columns)
    if is_from(source, "pandas", "Series", "Index") or is_from(
        source, "pandas.api.extensions", "ExtensionArray"
    ):
        return _read_pandas(source)
    if _needs_objects(source):
        return np.fromiter(source, object)
    column = read_arrow(source)
    if column is not None:
        return column
    has_own_type = hasattr(source, "__array__") or isinstance(source, memoryview | array.array)
    if has_own_type or not isinstance(source, Iterable):
        return np.asarray(source)
    return np.fromiter(source, object)


def read_column(name: str, source: object) -> Array | KeyList:
    """An array, masked only if something is missing; or Arrow's strings. A list gives objects."""
    if type(source) is np.ndarray and source.ndim > 0:
        return source
    if isinstance(source, _NOT_COLUMNS):
        raise Error(f"{name} must be a list or an array, not {type(source).__name__}")
    column = source if isinstance(source, np.ndarray) else _read_other(source)
    if isinstance(column, KeyList):
        return column
    if column.ndim == 0:
        raise Error(f"{name} must be a list or an array, not {type(source).__name__}")
    if type(column) is np.ndarray or np.ma.is_masked(column):
        return column
    return np.asarray(column)


def read_array(name: str, source: object) -> Array:
    """As read_column(), for a caller that has no use for strings but to name them in an error."""
    column = read_column(name, source)
    return np.array(column.objects(), object) if isinstance(column, KeyList) else column


def require_1d(name: str, values: Array) -> None:
    if values.ndim != 1:
        raise Error(f"{name} must have one dimension, but its shape is {values.shape}")


def split_mask(values: Array) -> tuple[Array, Array | None]:
    if type(values) is np.ndarray:
        return values, None
    return np.asarray(values), np.ascontiguousarray(np.ma.getmaskarray(values))
