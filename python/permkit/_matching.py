"""From keys to positions."""

import functools
from typing import Literal

import numpy as np

from permkit import _core
from permkit._containers import is_null
from permkit._errors import NO_POSITION, Error, Fault, Status, choice, entry_error, shown, warn
from permkit._key_list import KeyList
from permkit._keys import Keys, comparable, from_objects, key_at, read_keys
from permkit._types import Array, Positions, Values

# In the order of pk_duplicates.
_DUPLICATES = ("error", "pair", "first", "last")


def match(
    ref: Values,
    data: Values,
    missing: Literal["error", "fill"] = "error",
    extra: Literal["error", "drop"] = "error",
    duplicates: Literal["error", "pair", "first", "last"] = "error",
    *,
    threads: int | None = None,
) -> Positions:
    """For each key of `ref`, its position in `data`. So `data[match(ref, data)]` equals `ref`.

    Keys are strings, bytes or integers, in a list or a column of NumPy, pandas, Polars or Arrow.
    They are equal as they stand: 7, "7" and b"7" all differ. A null matches nothing.

    By default both must hold the same keys, once each.

    - `missing="fill"` allows keys that `data` lacks. The result is then a masked array whose
      hidden entries are `len(data)`, so that indexing with it fails loudly. If neither list is
      empty and no key meets, there is a warning.
    - `extra="drop"` allows keys that `ref` lacks.
    - `duplicates="pair"` gives the k-th mention of a key its k-th row. "first" and "last" give
      every mention that one row.

    >>> permkit.match(["b", "c", "a"], ["a", "b", "c"])
    array([1, 2, 0])
    >>> print(permkit.match([30, 99, 10], [10, 20, 30], missing="fill", extra="drop"))
    [2 -- 0]
    """
    rule, fills, drops = _policy(duplicates, missing, extra)
    keys = read_keys("ref", ref), read_keys("data", data)
    found = find_positions(("ref", "data"), keys, rule, fills, drops, threads)
    positions = found.astype(np.int64)
    if not fills:
        return positions
    is_missing = found == NO_POSITION
    rows = len(keys[1])
    if rows and len(found) and is_missing[0] and is_missing.all():
        _warn_of_no_match(keys)
    positions[is_missing] = rows
    return np.ma.MaskedArray(positions, is_missing, fill_value=rows)


def _warn_of_no_match(keys: tuple[Keys, Keys]) -> None:
    ref, data = (shown(key_at(each, 0)) for each in keys)
    hint = _unlike_kinds(("ref", "data"), keys) or f"ref starts with {ref}, and data with {data}"
    warn(f"no key of ref is in data; {hint}", UserWarning)


@functools.cache
def _policy(duplicates: str, missing: str, extra: str) -> tuple[int, bool, bool]:
    return (
        choice("duplicates", duplicates, _DUPLICATES),
        choice("missing", missing, ("error", "fill")) == 1,
        choice("extra", extra, ("error", "drop")) == 1,
    )


def find_positions(
    names: tuple[str, str],
    keys: tuple[Keys, Keys],
    duplicates: int,
    allow_missing: bool,
    allow_extra: bool,
    threads: int | None,
) -> Array:
    """The library's positions, with NO_POSITION for a missing key."""
    ref, data = comparable(names, *keys)
    out = np.empty(ref.parts[1], np.uint32)
    try:
        _core.match(ref.parts, data.parts, duplicates, allow_missing, allow_extra, out, threads)
    except Fault as fault:
        raise _worded(fault, names, keys) from None
    return out


def _worded(fault: Fault, names: tuple[str, str], keys: tuple[Keys, Keys]) -> Error:
    name, other = names[fault.array], names[1 - fault.array]
    if fault.status not in (Status.REPEATED, Status.MISSING, Status.EXTRA):
        return Error(f"{name} is damaged or too long: {fault}", fault.index)
    key = key_at(keys[fault.array], fault.position)
    if fault.status == Status.REPEATED:
        reason = f"which already stands at {name}[{fault.first_position}]"
        if name in ("ref", "data"):
            reason += '; duplicates="pair", "first" or "last" allows that'
        return entry_error(name, fault.position, key, reason)
    reason = "which matches nothing" if is_null(key) else f"which is not in {other}"
    remedy = 'missing="fill"' if fault.status == Status.MISSING else 'extra="drop"'
    hint = _unlike_kinds(names, keys) or f"{remedy} allows that"
    return entry_error(name, fault.position, key, f"{reason}; {hint}")


def _unlike_kinds(names: tuple[str, str], keys: tuple[Keys, Keys]) -> str | None:
    kinds = [_kind_of(each) for each in keys]
    if all(kinds) and kinds[0] != kinds[1]:
        return f"{names[0]} holds {kinds[0]}, but {names[1]} holds {kinds[1]}"
    return None


def _kind_of(keys: Keys) -> str | None:
    if not isinstance(keys, KeyList) or keys.kind is None or len(keys) == 0:
        return None
    return "strings" if keys.kind is str else "bytes" if keys.kind is bytes else "integers"


def concat_order(
    strings: Values, largest: bool = False, *, threads: int | None = None
) -> Positions:
    """The order in which the strings, joined, give the smallest or largest string.

    They are all str or all bytes. Interchangeable strings, such as "ab" and "abab", keep their
    input order.

    >>> permkit.concat_order(["b", "ba"])
    array([1, 0])
    >>> permkit.concat_order(["3", "30", "34", "5", "9"], largest=True)
    array([4, 3, 2, 0, 1])
    """
    keys = read_keys("strings", strings)
    if not isinstance(keys, KeyList) or _kind_of(keys) == "integers":
        keys = _encoded(keys)
    out = np.empty(len(keys), np.uint32)
    null = _core.concat_order(keys.table(), largest, out, threads)
    if null is not None:
        raise entry_error("strings", null, None, "which is not a string")
    return out.astype(np.int64)


def _encoded(keys: Keys) -> KeyList:
    """Text with lone surrogates is the one list of strings that read_keys() leaves as objects."""
    kind = bytes if isinstance(key_at(keys, 0), bytes) else str
    encoded = []
    for i in range(len(keys)):
        key = key_at(keys, i)
        if not isinstance(key, kind):
            raise entry_error("strings", i, key, "but they must be all str or all bytes")
        encoded.append(str(key).encode(errors="surrogatepass"))
    strings = from_objects(tuple(encoded))
    assert isinstance(strings, KeyList)
    return strings
