"""Keys as the library takes them: bytes, described where they lie."""

import enum
import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from permkit import _core
from permkit._errors import Error
from permkit._types import Array, KeyParts


class Layout(enum.IntEnum):
    """pk_keys_layout. The extension serves a table through the library's callback."""

    OFFSETS32 = 1
    OFFSETS64 = 2
    VIEWS = 3
    TABLE = 4


# A table has a pk_string for each key. NumPy can join tables, and take from them.
TABLE_ENTRY = np.dtype((np.void, 2 * np.dtype(np.uintp).itemsize))
NULL_ENTRY = np.array([0, np.iinfo(np.uintp).max], np.uintp).view(TABLE_ENTRY)


@dataclass(slots=True)
class KeyList:
    """`kind` is what the bytes stand for: str, bytes, int or np.uint64, or None if all are null.

    An int has 64 bits and a sign. `owner` keeps alive what a table points into.
    """

    kind: type | None
    parts: KeyParts
    owner: object = None

    def __len__(self) -> int:
        return self.parts[1]

    def table(self) -> Array:
        if self.parts[0] == Layout.TABLE:
            return np.frombuffer(self.parts[2], TABLE_ENTRY, len(self))
        return table_of([self])

    def take(self, indexes: Array) -> "KeyList":
        """An index of -1 gives a null."""
        return from_table(self.kind, np.concatenate([self.table(), NULL_ENTRY]).take(indexes), self)

    def objects(self, begin: int = 0, end: int | None = None) -> list[object]:
        return [self._decode(key) for key in _core.read_table(self.table()[begin:end])]

    def _decode(self, key: bytes | None) -> object:
        if key is None or self.kind is bytes:
            return key
        if self.kind is str:
            return key.decode(errors="surrogateescape")
        return int.from_bytes(key, sys.byteorder, signed=self.kind is int)


def from_table(kind: type | None, table: Array, owner: object) -> KeyList:
    return KeyList(kind, (Layout.TABLE, len(table), table, (), None, 0), owner)


def from_fixed_width(kind: type, data: Array, count: int, missing: Array | None) -> KeyList:
    width = data.nbytes // max(count, 1)
    offsets = np.arange(0, (count + 1) * width, width) if width else np.zeros(count + 1, np.int64)
    validity = None if missing is None else np.packbits(~missing, bitorder="little")
    return KeyList(kind, (Layout.OFFSETS64, count, offsets, (data,), validity, 0))


def table_of(lists: Sequence[KeyList]) -> Array:
    table = np.empty(sum(map(len, lists)), TABLE_ENTRY)
    begin = 0
    for keys in lists:
        part = table[begin : begin + len(keys)]
        if keys.parts[0] == Layout.TABLE:
            part[:] = keys.table()
        elif not _core.tabulate(keys.parts, part):
            raise Error("an Arrow array is damaged: a string lies outside its buffer")
        begin += len(keys)
    return table


def joined(lists: Sequence[KeyList]) -> KeyList:
    return from_table(lists[0].kind, table_of(lists), lists)
