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
    return long_numbers("to_rank", array, _core.rank_words(n), threads)


def from_rank(
    rank: SupportsIndex | Iterable[SupportsIndex], n: SupportsIndex, *, threads: int | None = None
) -> Positions:
    """The permutation of `n` items that has this rank. A list of ranks gives one a row.

    >>> permkit.from_rank(5, 3)
    array([2, 1, 0])
    """
    size = bounded("n", n, _MOST_RANKED_ITEMS)
    if isinstance(rank, int) or not np.iterable(rank):
        out = np.empty(size, np.uint32)
        _unrank(rank, None, out, threads)
    else:
        ranks = list(rank)
        out = np.empty((len(ranks), size), np.uint32)
        for i, each in enumerate(ranks):
            _unrank(each, i, out[i], threads)
    return out.astype(np.int64)


def _unrank(rank: Any, index: int | None, out: Array, threads: int | None) -> None:
    name = "rank" if index is None else entry_name("rank", index)
    number = rank if type(rank) is int else integer(name, rank)
    try:
        data = number.to_bytes(8 * (number.bit_length() // 64 + 1), "little")
        _core.from_rank(np.frombuffer(data, "<u8").astype(np.uint64, copy=False), out, threads)
    except (Fault, OverflowError):
        raise Error(f"{name} must be from 0 to {len(out)}! - 1", index) from None
