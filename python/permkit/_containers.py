"""The one way in for a column: knows a list of containers, and refuses all else by name.

NumPy's own conversions will not do: they turn True beside integers into 1, 7 beside strings into
"7", and integers beside a null into rounded floats.

A caller that wants only the order of the values says `ranked`. An ordered categorical then gives
its places in the declared order.
"""

import itertools
import operator
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from permkit._arrow import read_arrow
from permkit._column import Column, Fields, concatenated, if_any, require_1d, require_within_limit
from permkit._errors import Error
from permkit._types import Array

_NOT_COLUMNS = (str, bytes, set, frozenset, Mapping)
# From this many rows on, reading a frame's columns one by one costs less than copying them.
_FEWEST_ROWS_BY_COLUMN = 10_000
_POLARS_NUMBERS = re.compile("U?Int(8|16|32|64)|Float(32|64)")


def is_from(source: object, module: str, *classes: str) -> bool:
    """A library that is not imported cannot have made the object, so this imports none."""
    library = sys.modules.get(module)
    return library is not None and isinstance(source, tuple([getattr(library, c) for c in classes]))


def is_null(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return bool(value != value)
    pandas = sys.modules.get("pandas")
    return (
        value is None
        or value is np.ma.masked
        or (pandas is not None and (value is pandas.NA or value is pandas.NaT))
    )


def is_frame(source: object) -> bool:
    """The commonest types come first, since looking for an attribute in vain is slow."""
    return type(source) not in (np.ndarray, list) and hasattr(type(source), "columns")


def frame_columns(source: Any) -> list[tuple[object, Any]] | None:
    """The labels and the unread columns of a frame; None for anything else."""
    if is_from(source, "pandas", "DataFrame"):
        return list(source.items())
    if is_from(source, "polars", "DataFrame"):
        return list(zip(source.columns, source.get_columns()))
    if is_from(source, "pyarrow", "Table", "RecordBatch"):
        return list(zip(source.column_names, source.columns))
    return None


def _frame_as_array(source: Any) -> Array | None:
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


def _is_row(value: object) -> bool:
    return type(value) is list or (
        (hasattr(value, "__len__") or hasattr(value, "__array__"))
        and getattr(value, "ndim", 1) != 0
        and not isinstance(value, _NOT_COLUMNS)
    )


def _stacked(name: str, rows: Sequence[Column], ranked: bool) -> Column:
    parts = []
    for i, row in enumerate(rows):
        if row.shape != rows[0].shape:
            raise Error(f"{name}[{i}] has the shape {row.shape}, but the first {rows[0].shape}", i)
        missing = None if row.missing is None else row.missing[None]
        parts.append(Column(row.array()[None], missing, row.scale))
    return concatenated(name, parts, ranked)


def plain_cells(rows: Sequence[Any]) -> tuple[Any, ...] | None:
    """The entries of lists or tuples of one length, which need not be read one by one."""
    for row in rows:
        if type(row) not in (list, tuple) or len(row) != len(rows[0]):
            return None
    cells = tuple(itertools.chain.from_iterable(rows))
    return None if cells and _is_row(cells[0]) else cells


def _read_list(name: str, items: Sequence[Any], ranked: bool) -> Column:
    if len(items) == 0 or not _is_row(items[0]):
        return Column(np.fromiter(items, object, len(items)))
    if (cells := plain_cells(items)) is not None:
        return Column(np.fromiter(cells, object, len(cells)).reshape(len(items), len(items[0])))
    for i, row in enumerate(items):
        if not _is_row(row):
            raise Error(f"{name}[{i}] is not a row, as {name}[0] is", i)
    rows = [read_column(f"{name}[{i}]", row, ranked) for i, row in enumerate(items)]
    return _stacked(name, rows, ranked)


def _read_numpy(name: str, array: Array, ranked: bool) -> Column:
    require_within_limit(name, max(array.shape, default=0))
    dtype, missing = array.dtype, None
    if dtype.names is not None:
        raise Error(f"{name} has the structured type {dtype}, which permkit does not take")
    if type(array) is not np.ndarray:
        mask = np.ma.getmask(array)
        missing = np.asarray(mask) if np.count_nonzero(mask) else None
        array = np.asarray(array)
    if dtype.kind in "mM":
        missing = np.isnat(array) if missing is None else np.isnat(array) | missing
        return Column(array.astype(np.int64), if_any(missing), dtype.name)
    if dtype.kind == "O" and array.ndim == 1 and len(array) and _is_row(array[0]):
        return _read_list(name, Column(array, missing).objects(), ranked)
    return Column(array, missing)


def _read_pandas(name: str, source: Any, ranked: bool) -> Column | Fields:
    dtype = source.dtype
    if isinstance(dtype, np.dtype):
        return _read_numpy(name, np.asarray(source), ranked)
    values = getattr(source, "array", source)
    if is_from(values, "pandas", "Categorical"):
        if ranked and dtype.ordered:
            return Column(values.codes, if_any(values.codes < 0), tuple(dtype.categories))
        return read_column(name, dtype.categories, ranked).take(values.codes)
    if getattr(dtype, "storage", "").startswith("pyarrow"):
        return read_fields(name, values.__arrow_array__(), ranked)
    if is_from(values, "pandas.arrays", "IntegerArray", "FloatingArray", "BooleanArray"):
        return Column(values.to_numpy(dtype.numpy_dtype, na_value=0), if_any(values.isna()))
    if is_from(values, "pandas.arrays", "DatetimeArray", "PeriodArray"):
        return Column(values.asi8, if_any(values.isna()), str(dtype))
    if is_from(values, "pandas.arrays", "StringArray", "SparseArray") and dtype.kind not in "mM":
        return Column(values.to_numpy(object, na_value=None))
    if type(dtype).__name__ in ("NumpyEADtype", "PandasDtype"):
        return _read_numpy(name, values.to_numpy(), ranked)
    return _read_list(name, list(values), ranked)


def _is_own_array(source: Any) -> bool:
    """Whether it says itself which NumPy array it is, as a tensor or a buffer does."""
    if hasattr(source, "__array__") or hasattr(source, "__array_interface__"):
        # A Polars too old for Arrow's C interface would round integers beside a null.
        return not is_from(source, "polars", "Series")
    try:
        return memoryview(source).ndim > 0 and not isinstance(source, bytearray)
    except TypeError:
        return False


def _read_other(name: str, source: Any, ranked: bool) -> Column | Fields:
    # Polars exports Python objects as their addresses.
    if is_from(source, "polars", "Series") and source.dtype == sys.modules["polars"].Object:
        return _read_list(name, source.to_list(), ranked)
    if hasattr(source, "__arrow_c_array__") or hasattr(source, "__arrow_c_stream__"):
        return read_arrow(name, source, ranked)
    if is_from(source, "pyarrow", "Array", "ChunkedArray"):
        # An old version. Its lists keep neither a declared order nor an extension type.
        if re.search("ordered=1|extension", str(source.type)):
            raise Error(f"{name} has the Arrow type {source.type}, which needs a newer pyarrow")
        return _read_list(name, source.to_pylist(), ranked)
    if not isinstance(source, _NOT_COLUMNS):
        if _is_own_array(source):
            return _read_numpy(name, np.asanyarray(source), ranked)
        if isinstance(source, Iterable) or (_is_row(source) and hasattr(source, "__getitem__")):
            return _read_list(name, list(source), ranked)
    raise Error(f"{name} must be a list or an array, not {type(source).__name__}")


def read_fields(name: str, source: Any, ranked: bool) -> Column | Fields:
    """As read_column(), but a frame may stay in its columns."""
    if isinstance(source, np.ndarray):
        return _read_numpy(name, source, ranked)
    if is_frame(source):
        if (array := _frame_as_array(source)) is not None:
            return Column(array)
        if (columns := frame_columns(source)) is not None:
            return [(label, read_column(f"{name}[{label!r}]", c, ranked)) for label, c in columns]
    require_within_limit(name, operator.length_hint(source))
    if isinstance(source, (list, tuple, range)):
        return _read_list(name, source, ranked)
    if is_from(source, "pandas", "Series", "Index") or is_from(
        source, "pandas.api.extensions", "ExtensionArray"
    ):
        return _read_pandas(name, source, ranked)
    return _read_other(name, source, ranked)


def read_column(name: str, source: object, ranked: bool = False) -> Column:
    """The exact values, in as many dimensions as they have. A frame has two."""
    found = read_fields(name, source, ranked)
    if isinstance(found, Column):
        return found
    if not found:
        return Column(np.empty((operator.length_hint(source), 0), np.int64))
    for label, column in found:
        require_1d(f"{name}[{label!r}]", column)
    rows = _stacked(name, [column for _, column in found], ranked)
    return Column(rows.array().T, None if rows.missing is None else rows.missing.T, rows.scale)
