"""Compares two rankings, each given as its keys in order."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from permkit import _core
from permkit._errors import NO_POSITION, Error, chosen_figures, shown
from permkit._keys import read_keys
from permkit._matching import find_positions
from permkit._types import Array, Values

# In the order of _core.distances().
_DISTANCES = (
    "kendall_distance",
    "kendall_tau",
    "spearman_rho",
    "footrule",
    "fewest_moves",
    "fewest_swaps",
    "in_place",
)
_DEFAULT_FIGURES = ("shared", "only_in_ref", "only_in_data", *_DISTANCES)
_FIGURES = (
    *_DEFAULT_FIGURES,
    "no_score",
    "concordant",
    "discordant",
    "kendall_p",
    "spearman_p",
    "rbo",
)


@dataclass(slots=True)
class _Pairing:
    """For each key of a, its position in b or NO_POSITION; and which keys of b are in a."""

    positions: Array
    is_in_b: Array
    is_in_a: Array


def _pair(a: Values, b: Values, threads: int | None) -> _Pairing:
    keys = read_keys("a", a), read_keys("b", b)
    positions = find_positions(("a", "b"), keys, 0, True, True, threads)
    is_in_b = positions != NO_POSITION
    is_in_a = np.zeros(len(keys[1]), bool)
    is_in_a[positions[is_in_b]] = True
    return _Pairing(positions, is_in_b, is_in_a)


def _places(pairing: _Pairing) -> Array:
    """For each shared key of a, its place among the shared keys of b."""
    positions: Array = pairing.positions[pairing.is_in_b]
    if len(positions) == len(pairing.is_in_a):
        return positions
    return (np.cumsum(pairing.is_in_a, dtype=np.uint32) - np.uint32(1)).take(positions)


def _overlap(pairing: _Pairing, p: float, threads: int | None) -> float:
    if not 0 < p < 1:
        raise Error(f"p must be above 0 and below 1, not {shown(p)}")
    # The items are the keys of a, and then those that only b has.
    in_b = np.concatenate([pairing.positions, np.flatnonzero(~pairing.is_in_a)], dtype=np.int64)
    in_a = np.arange(len(in_b), dtype=np.int64)
    x, y = (in_a, in_a >= len(pairing.positions)), (in_b, in_b == NO_POSITION)
    return _core.overlap(x, y, len(in_a), threads, p)


def compare(
    a: Values,
    b: Values,
    *,
    figures: Collection[str] | None = None,
    p: float = 0.9,
    threads: int | None = None,
) -> dict[str, Any]:
    """How far apart two orders of keys are: the figures of the command `permkit compare`, by name.

    `a` is the command's REF, and `b` its DATA. Keys are as for `match`, and must not repeat. All
    figures but `rbo` are over the shared keys. `figures` chooses among the default ones and
    `concordant`, `discordant`, `kendall_p`, `spearman_p`, `no_score` and `rbo`, whose persistence
    is `p`. A figure that the command prints as NA is NaN.

    >>> permkit.compare(["a", "b", "c", "d"], ["b", "c", "d", "a", "e"])
    {'shared': 4, 'only_in_ref': 0, 'only_in_data': 1, 'kendall_distance': 3, 'kendall_tau': 0.0,
     'spearman_rho': -0.2, 'footrule': 6, 'fewest_moves': 1, 'fewest_swaps': 3, 'in_place': 0}
    """
    names = _DEFAULT_FIGURES if figures is None else chosen_figures(figures, _FIGURES)
    pairing = _pair(a, b, threads)
    places = _places(pairing)
    n = len(places)
    found: dict[str, Any] = dict(zip(_DISTANCES, _core.distances(places, threads), strict=True))
    found.update(
        shared=n,
        only_in_ref=len(pairing.is_in_b) - n,
        only_in_data=len(pairing.is_in_a) - n,
        no_score=0,
        concordant=n * (n - 1) // 2 - found["kendall_distance"],
        discordant=found["kendall_distance"],
    )
    for name, method in ("kendall_p", _core.kendall), ("spearman_p", _core.spearman):
        if name in names:
            x, y = np.arange(n, dtype=np.int64), places.astype(np.int64)
            found[name] = method((x, None), (y, None), n, threads)[2]
    if "rbo" in names:
        found["rbo"] = _overlap(pairing, p, threads)
    return {name: found[name] for name in names}


def rbo(a: Values, b: Values, p: float = 0.9, *, threads: int | None = None) -> float:
    """The extrapolated rank-biased overlap of two lists of keys, each with its best key first.

    It is 1 if they agree, 0 if they share no key, and NaN if either is empty. Each place weighs
    `p` times as much as the one before. The lists may differ in their keys and lengths.

    >>> round(permkit.rbo(list("abcde"), list("xyzabfc")), 4)
    0.3566
    """
    return _overlap(_pair(a, b, threads), p, threads)
