"""Lehmer codes, inversion tables and ranks."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np

from permkit import _core
from permkit._errors import Error, Fault, bounded, entry_name, integer
from permkit._integers import read_integers
from permkit._rows import converted, long_numbers
from permkit._types import Array, Positions, Values

# PK_MAX_RANK_ITEMS.
_MOST_RANKED_ITEMS = 10_000_000


def to_lehmer(p: Values, *, threads: int | None = None) -> Array:
    """The Lehmer code: entry i counts the values below `p[i]` that stand to its right.

    >>> permkit.to_lehmer([1, 4, 0, 2, 3])
    array([1, 3, 0, 0, 0])
    """
    return converted("to_lehmer", "p", read_integers("p", p), threads)


def from_lehmer(code: Values, *, threads: int | None = None) -> Array:
    """The permutation that has this Lehmer code.

    >>> permkit.from_lehmer([1, 3, 0, 0, 0])
    array([1, 4, 0, 2, 3])
    """
    return converted("from_lehmer", "code", read_integers("code", code), threads)


def to_inversion_table(p: Values, *, threads: int | None = None) -> Array:
    """The inversion table: entry v counts the values above v that stand to its left.

    >>> permkit.to_inversion_table([1, 4, 0, 2, 3])
    array([2, 0, 1, 1, 0])
    """
    return converted("to_inversion_table", "p", read_integers("p", p), threads)


def from_inversion_table(table: Values, *, threads: int | None = None) -> Array:
    """The permutation that has this inversion table.

    >>> permkit.from_inversion_table([2, 0, 1, 1, 0])
    array([1, 4, 0, 2, 3])
    """
    return converted("from_inversion_table", "table", read_integers("table", table), threads)


def inversion_table_to_lehmer(table: Values, *, threads: int | None = None) -> Array:
    """The Lehmer code of the same permutation. That is also the inversion table of its inverse.

    >>> permkit.inversion_table_to_lehmer([2, 0, 1, 1, 0])
    array([1, 3, 0, 0, 0])
    """
    return converted("inversion_table_to_lehmer", "table", read_integers("table", table), threads)


def _rank_words(n: int) -> int:
    """The library's bound is not tight, and 20! is below 2**63."""
    return 1 if n <= 20 else _core.rank_words(n)


def to_rank(p: Values, *, threads: int | None = None) -> Any:
    """The place of `p`, from 0, in lexicographic order: an int, or a list of them for 2-D `p`.

    >>> permkit.to_rank([2, 1, 0])
    5
    >>> permkit.to_rank(range(24, -1, -1))
    15511210043330985983999999
    """
    array = read_integers("p", p)
    n = array.shape[-1]
    if n > _MOST_RANKED_ITEMS:
        raise Error(f"p has {n} items, but ranks go up to {_MOST_RANKED_ITEMS} items")
    return long_numbers("to_rank", array, _rank_words(n), threads)


def from_rank(
    rank: SupportsIndex | Iterable[SupportsIndex], n: SupportsIndex, *, threads: int | None = None
) -> Positions:
    """The permutation of `n` items that has this rank. A list of ranks gives one a row.

    >>> permkit.from_rank(5, 3)
    array([2, 1, 0])
    """
    size = bounded("n", n, _MOST_RANKED_ITEMS)
    is_single = isinstance(rank, int) or not np.iterable(rank)
    given: Any = (rank,) if is_single else rank
    ranks = given if type(given) is np.ndarray else tuple(given)
    out = np.empty(size if is_single else (len(ranks), size), np.uint32)
    try:
        _core.from_rank(_words_of(ranks, _rank_words(size)), len(ranks), out, threads)
    except Fault as fault:
        name, index = ("rank", None) if is_single else (entry_name("rank", fault.row), fault.row)
        integer(name, ranks[fault.row])
        raise Error(f"{name} must be from 0 to {size}! - 1", index) from None
    return out.astype(np.int64)


def _words_of(ranks: Any, words: int) -> Array:
    """So many words for each rank. Whatever is no rank becomes one that the library refuses."""
    if words == 1 and type(ranks) is np.ndarray and ranks.dtype.kind in "iu" and ranks.ndim == 1:
        return ranks.astype(np.uint64)
    numbers = np.empty(len(ranks), np.uint64)
    if words == 1 and _core.read_numbers(tuple(ranks), False, numbers):
        return numbers
    data = b"".join([_bytes_of(rank, 8 * words) for rank in ranks])
    return np.frombuffer(data, "<u8").astype(np.uint64, copy=False)


def _bytes_of(rank: Any, size: int) -> bytes:
    try:
        return (rank if type(rank) is int else integer("rank", rank)).to_bytes(size, "little")
    except (Error, OverflowError):
        return b"\xff" * size
