"""Inverses, products, powers and random permutations."""

import os
from typing import SupportsIndex

import numpy as np

from permkit import _core
from permkit._errors import MOST_ITEMS, Error, bounded, integer
from permkit._integers import read_integers
from permkit._rows import converted
from permkit._types import Array, Positions, Values

# The library takes exponents of 64 bits with a sign.
_EXPONENT_BASE = 2**62


def invert(p: Values, *, threads: int | None = None) -> Array:
    """The inverse permutation: `invert(p)[p[i]] == i`.

    >>> permkit.invert([1, 2, 0])
    array([2, 0, 1])
    >>> permkit.invert(np.array([[1, 2, 0], [0, 2, 1]], np.uint8))
    array([[2, 0, 1],
           [0, 2, 1]], dtype=uint8)
    """
    return converted("invert", "p", read_integers("p", p), threads)


def compose(a: Values, b: Values, *, threads: int | None = None) -> Array:
    """First `b`, then `a`: `compose(a, b)[i] == a[b[i]]`. The result has the type of `a`.

    Two 2-D arrays are composed row by row. A single permutation goes with every row of the other.

    >>> permkit.compose([1, 2, 0], [0, 2, 1])
    array([1, 0, 2])
    """
    first, second = read_integers("a", a), read_integers("b", b)
    if first.shape != second.shape:
        first, second = _paired(first, second, threads)
    return converted("compose", "a", first, threads, 0, second)


def _paired(a: Array, b: Array, threads: int | None) -> tuple[Array, Array]:
    """Repeats a single permutation for each row of the other array."""
    has_single = a.ndim == 1 or b.ndim == 1 or len(a) == 1 or len(b) == 1
    if a.shape[-1] != b.shape[-1] or not has_single:
        raise Error(f"a has the shape {a.shape}, but b has {b.shape}")
    for name, array in ("a", a), ("b", b):
        if array.ndim == 1:
            # Checked alone, a fault in it gets an index without a row.
            converted("invert", name, array, threads)
    shape = np.broadcast_shapes(a.shape, b.shape)
    return np.broadcast_to(a, shape), np.broadcast_to(b, shape)


def power(p: Values, k: SupportsIndex, *, threads: int | None = None) -> Array:
    """`p` composed with itself `k` times. `k` is any integer: -1 gives the inverse.

    >>> permkit.power([1, 2, 3, 0], 2)
    array([2, 3, 0, 1])
    """
    array = read_integers("p", p)
    exponent = k if type(k) is int else integer("k", k)
    product = None
    while abs(exponent) > _EXPONENT_BASE:
        exponent, digit = divmod(exponent, _EXPONENT_BASE)
        factor = converted("power", "p", array, threads, digit)
        product = factor if product is None else compose(product, factor, threads=threads)
        array = converted("power", "p", array, threads, _EXPONENT_BASE)
    factor = converted("power", "p", array, threads, exponent)
    return factor if product is None else compose(product, factor, threads=threads)


def random(
    n: SupportsIndex, seed: SupportsIndex | None = None, *, threads: int | None = None
) -> Positions:
    """A uniformly random permutation of `n` items.

    A seed, from 0 to 2**64 - 1, gives the same one on every machine and in every release, and
    the same as the command `permkit random`. It is not meant for cryptography.

    >>> permkit.random(5, seed=1)
    array([3, 1, 0, 2, 4])
    """
    out = np.empty(bounded("n", n, MOST_ITEMS), np.uint32)
    word = int.from_bytes(os.urandom(8)) if seed is None else bounded("seed", seed, 2**64 - 1)
    _core.random(word, out, threads)
    return out.astype(np.int64)
