"""Reads lists of keys, so that two keys have the same bytes only if they are equal."""

from collections.abc import Sequence

import numpy as np

from permkit import _core
from permkit._column import require_1d
from permkit._containers import is_null, read_column
from permkit._errors import Error, entry_error, is_integer
from permkit._key_list import KeyList, Layout, from_fixed_width
from permkit._types import Array

# A list of one kind, or the Python objects of one that is mixed.
Keys = KeyList | Sequence[object]

_TABLE = int(Layout.TABLE)
# Fewer integers than this are read sooner as a list than with NumPy's several calls.
_FEWEST_FOR_NUMPY = 100
_KINDS_OF_KEY = "a key must be a string, bytes or an integer"


def from_objects(objects: tuple[object, ...]) -> Keys:
    found = _core.tabulate_objects(objects)
    if found is None:
        return objects
    return KeyList(found[0], (_TABLE, len(objects), found[1], (), None, 0), objects)


def _from_integers(values: Array, missing: Array | None) -> KeyList:
    is_unsigned = values.dtype.kind == "u" and values.max() >= 2**63
    # A copy, since the bytes of a key must not change while the library reads them.
    data = values.astype(np.uint64 if is_unsigned else np.int64)
    return from_fixed_width(np.uint64 if is_unsigned else int, data, len(data), missing)


def read_keys(name: str, source: object) -> Keys:
    if isinstance(source, (list, tuple)):
        return from_objects(tuple(source))
    if (
        type(source) is np.ndarray
        and source.ndim == 1
        and source.dtype.kind in "iuOSU"
        and len(source) < _FEWEST_FOR_NUMPY
    ):
        return from_objects(tuple(source.tolist()))
    column = read_column(name, source)
    require_1d(name, column)
    values = column.values
    if isinstance(values, KeyList):
        return values
    if column.scale is not None and len(values):
        raise Error(f"{name} holds {column.scale}, but {_KINDS_OF_KEY}", 0)
    if values.dtype.kind in "iu" and len(values) >= _FEWEST_FOR_NUMPY:
        return _from_integers(values, column.missing)
    return from_objects(column.objects())


def objects_of(keys: Keys) -> Sequence[object]:
    return keys.objects() if isinstance(keys, KeyList) else keys


def key_at(keys: Keys, index: int) -> object:
    return keys.objects(index, index + 1)[0] if isinstance(keys, KeyList) else keys[index]


def _tagged(name: str, index: int, key: object) -> bytes | None:
    if isinstance(key, str):
        return b"s" + key.encode(errors="surrogatepass")
    if isinstance(key, bytes):
        return b"b" + key
    if is_integer(key):
        return b"i%x" % int(key)
    if is_null(key):
        return None
    reason = f"but {_KINDS_OF_KEY}"
    if isinstance(key, float) and key.is_integer():
        reason += '; in pandas, integers beside nulls need the dtype "Int64"'
    raise entry_error(name, index, key, reason)


def _with_tags(name: str, keys: Keys) -> KeyList:
    tagged = from_objects(tuple(_tagged(name, i, key) for i, key in enumerate(objects_of(keys))))
    assert isinstance(tagged, KeyList)
    return tagged


def comparable(names: tuple[str, str], a: Keys, b: Keys) -> tuple[KeyList, KeyList]:
    """The lists as they are, if they hold one kind of key. Otherwise each key gets its kind."""
    if (
        isinstance(a, KeyList)
        and isinstance(b, KeyList)
        and (a.kind is b.kind or a.kind is None or b.kind is None)
    ):
        return a, b
    return _with_tags(names[0], a), _with_tags(names[1], b)
