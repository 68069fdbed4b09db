"""The C extension. It writes results into `out`, and raises Fault for a fault in the input.

Its arrays of positions are contiguous uint32, except in for_rows(). A table is an array of the
library's pk_string, and is valid only as long as the memory that it points into.
"""

from typing import Any, TypeAlias

from permkit._types import Array, KeyParts, Numbers

_Threads: TypeAlias = int | None

VERSION: str

def for_rows(
    operation: str,
    first: Array,
    second: Array | None,
    setting: int,
    out: Array,
    threads: _Threads,
    /,
) -> None:
    """Runs one of extension/operations.c on each row of integer arrays in any layout."""

def random(seed: int, out: Array, threads: _Threads, /) -> None: ...
def from_cycles(elements: Array, ends: Array, out: Array, threads: _Threads, /) -> None: ...
def from_rank(words: Array, count: int, out: Array, threads: _Threads, /) -> None:
    """Each of the `count` ranks has an equal share of the words, and of `out`."""

def rank_words(n: int, /) -> int: ...
def order_words(n: int, /) -> int: ...
def distances(order: Array, threads: _Threads, /) -> tuple[int, float, float, int, int, int, int]:
    """From the identity, in the order in which the command prints them."""

def argsort(x: Numbers, descending: bool, out: Array, threads: _Threads, /) -> None: ...
def rank_slices(x: Numbers, ties: int, out: Array, threads: _Threads, /) -> bool:
    """Ranks along the last axis, and tells whether a rank is NaN.

    After the values of pk_ties comes one for ordinal ranks, which puts missing numbers last.
    """

def kendall(
    x: Numbers, y: Numbers, n: int, threads: _Threads, settings: bytes = ..., /
) -> tuple[int, float, float]:
    """The items that have both numbers, the statistic and its p-value.

    `settings` has a byte for each field of pk_kendall_settings.
    """

def kendall_slices(
    x: Numbers, y: Numbers, settings: bytes, out: Array, threads: _Threads, /
) -> None:
    """Correlates along the last axis. `out[0]` gets the statistics, and `out[1]` the p-values."""

def spearman(
    x: Numbers, y: Numbers, n: int, threads: _Threads, alternative: int = ..., /
) -> tuple[int, float, float]: ...
def overlap(x: Numbers, y: Numbers, n: int, threads: _Threads, persistence: float, /) -> float: ...
def correlation_matrix(
    x: tuple[Numbers, ...],
    y: tuple[Numbers, ...],
    n: int,
    method: int,
    alternative: int,
    fewest_items: int,
    coefficients: Array,
    p_values: Array | None,
    items: Array | None,
    threads: _Threads,
    /,
) -> bool:
    """Tells whether a coefficient is NaN."""

def match(
    ref: KeyParts,
    data: KeyParts,
    duplicates: int,
    allow_missing: bool,
    allow_extra: bool,
    out: Array,
    threads: _Threads,
    /,
) -> None: ...
def concat_order(
    table: Array | bytes, largest: bool, out: Array, threads: _Threads, /
) -> int | None:
    """If a string is null, only returns its index."""

def tabulate(keys: KeyParts, out: Array, /) -> bool:
    """The table of keys in one of Arrow's layouts. False if a key leaves its buffer."""

def tabulate_objects(objects: tuple[object, ...], /) -> tuple[type | None, bytes] | None:
    """The type and the table of objects that, nulls aside, are all str, bytes or int of 64 bits."""

def read_numbers(objects: list[object] | tuple[object, ...], floats: bool, out: Array, /) -> bool:
    """False unless they are all floats, or else all int of 64 bits."""

def read_table(table: Array, /) -> list[bytes | None]: ...
def open_arrow_array(schema: object, array: object, /) -> tuple[Any, ...]:
    """The fields of an _arrow.Chunk."""

def open_arrow_stream(stream: object, /) -> list[tuple[Any, ...]]: ...
