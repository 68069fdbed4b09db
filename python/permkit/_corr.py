"""The correlations of a table's columns, under pandas' name."""

import sys
from collections.abc import Hashable, Sequence
from typing import Any, Literal

import numpy as np

from permkit import _core
from permkit._containers import is_frame, is_from
from permkit._errors import MOST_ITEMS, Error, bounded, choice, is_integer, shown
from permkit._numbers import numeric_positions, read_number_array, read_table
from permkit._pairing import warn_of_labels
from permkit._rankings import CORRELATIONS, variables_of, warn_of_nans
from permkit._types import Array, Numbers

_Columns = tuple[Numbers, ...]


def corr(
    table: Any,
    method: Literal["kendall", "spearman"] = "kendall",
    min_periods: int | None = 1,
    numeric_only: bool = False,
    *,
    against: Any = None,
    threads: int | None = None,
) -> Any:
    """The correlation of every two columns of a 2-D array, or of a pandas or Polars frame.

    A frame comes back as one. Missing numbers are left out pair by pair, and a pair with fewer
    than `min_periods` rows gets NaN. `numeric_only` leaves out a frame's columns of other types.

    `against` is a column's name or a list of names; an array's columns are named 0, 1 and so on.
    The result then has those columns across, and the others down. It may instead be a Series, an
    array or a frame of further columns. The result then has all the table's columns down.

    >>> table = [[1, 1, 5], [2, 3, 4], [3, 2, 3], [4, 4, 2], [5, 5, 1]]
    >>> permkit.corr(table)
    array([[ 1. ,  0.8, -1. ],
           [ 0.8,  1. , -0.8],
           [-1. , -0.8,  1. ]])
    >>> permkit.corr(table, against=0)
    array([[ 0.8],
           [-1. ]])
    """
    correlation = choice("method", method, CORRELATIONS)
    fewest = 1 if min_periods is None else bounded("min_periods", min_periods, MOST_ITEMS)
    positions = numeric_positions(table) if numeric_only else None
    down = across = read_table("table", table, positions)
    if against is None and isinstance(table, (np.ndarray, list)):
        return _correlate(across, down, correlation, fewest, threads)
    down_names = across_names = _names(table, positions, len(down))
    if against is not None and _holds_numbers(against):
        warn_of_labels("table and against", table, against, (0,))
        across, across_names = _read_further(against, numeric_only)
    elif against is not None:
        chosen = _find_columns(against, down_names)
        others = sorted(set(range(len(down))) - set(chosen))
        across, across_names = tuple(down[i] for i in chosen), _taken(down_names, chosen)
        down, down_names = tuple(down[i] for i in others), _taken(down_names, others)
    matrix = _correlate(across, down, correlation, fewest, threads)
    if is_from(table, "pandas", "DataFrame"):
        return sys.modules["pandas"].DataFrame(matrix.T, down_names, across_names, copy=False)
    if is_from(table, "polars", "DataFrame"):
        return sys.modules["polars"].DataFrame(matrix.T, list(map(str, across_names)), orient="row")
    return matrix if against is None else matrix.T


def _correlate(x: _Columns, y: _Columns, method: int, fewest: int, threads: int | None) -> Array:
    matrix = np.empty((len(x), len(y)))
    if not x or not y:
        return matrix
    n = len(y[0][0])
    if len(x[0][0]) != n:
        raise Error(f"table has {n} rows, but against has {len(x[0][0])}")
    # A NaN that min_periods asks for needs no warning.
    items = np.empty(matrix.shape, np.uint32) if fewest > 1 else None
    if _core.correlation_matrix(x, y, n, method, 0, fewest, matrix, None, items, threads):
        warn_of_nans(np.isnan(matrix) & (items is None or items >= fewest))
    return matrix


def _names(table: Any, positions: list[int] | None, count: int) -> Sequence[Any]:
    if not is_frame(table):
        return range(count)
    is_arrow = hasattr(type(table), "column_names")
    names: Sequence[Any] = table.column_names if is_arrow else table.columns
    return names if positions is None else _taken(names, positions)


def _taken(names: Any, positions: list[int]) -> Any:
    return names[positions] if is_from(names, "pandas", "Index") else [names[i] for i in positions]


def _holds_numbers(against: object) -> bool:
    """Whether it has further columns. A list, a pandas Index or a single value has names."""
    if np.isscalar(against) or is_from(against, "pandas", "Index"):
        return False
    return hasattr(against, "__array__")


def _read_further(against: Any, numeric_only: bool) -> tuple[_Columns, Sequence[Any]]:
    if is_frame(against):
        positions = numeric_positions(against) if numeric_only else None
        columns = read_table("against", against, positions)
        return columns, _names(against, positions, len(columns))
    columns = tuple(variables_of("against", read_number_array("against", against), 0))
    name = getattr(against, "name", None)
    return columns, range(len(columns)) if name is None else [name]


def _find_columns(against: Any, names: Sequence[Any]) -> list[int]:
    """A name chooses every column that bears it. A tuple may be one name, as in a MultiIndex."""
    places: dict[Any, list[int]] = {}
    for i, name in enumerate(names):
        places.setdefault(name, []).append(i)
    is_list = isinstance(against, list | range) or is_from(against, "pandas", "Index")
    if isinstance(against, tuple):
        is_list = against not in places
    chosen: dict[Any, list[int]] = {}
    for name in against if is_list else [against]:
        # A list of values must not pass for names, though True and 1.0 equal 1.
        found = places.get(name) if isinstance(name, Hashable) else None
        if not found or (is_integer(names[found[0]]) and not is_integer(name)):
            raise _refusal(f"{shown(name)}, but table has no such column of numbers")
        if name in chosen:
            raise _refusal(f"{shown(name)} twice")
        chosen[name] = found
    return [i for found in chosen.values() for i in found]


def _refusal(fault: str) -> Error:
    return Error(f"against names {fault}; give further columns as an array")
