"""Reads columns of numbers and strings through the Arrow C data interface."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from permkit import _core
from permkit._errors import Error
from permkit._key_list import KeyList, Layout, from_fixed_width, joined
from permkit._types import Array

# From Arrow's format strings to NumPy's.
NUMBER_TYPES = {
    **{"c": "i1", "s": "i2", "i": "i4", "l": "i8"},
    **{"C": "u1", "S": "u2", "I": "u4", "L": "u8"},
    **{"e": "f2", "f": "f4", "g": "f8"},
}
STRING_LAYOUTS = {
    "u": (str, Layout.OFFSETS32),
    "U": (str, Layout.OFFSETS64),
    "vu": (str, Layout.VIEWS),
    "z": (bytes, Layout.OFFSETS32),
    "Z": (bytes, Layout.OFFSETS64),
    "vz": (bytes, Layout.VIEWS),
}
VIEW = np.dtype((np.void, 16))


class Chunk(NamedTuple):
    """An ArrowArray. Its buffers last as long as `owner`."""

    format: str
    length: int
    offset: int
    null_count: int
    addresses: list[int]
    dictionary: tuple[Any, ...] | None
    owner: object

    def buffer(self, index: int, dtype: DTypeLike, count: int, skip: int = 0) -> Array:
        if count == 0:
            return np.empty(0, dtype)
        memory = _Memory(self.addresses[index], np.dtype(dtype), skip + count, self.owner)
        return np.asarray(memory)[skip:]

    def validity(self) -> Array | None:
        if self.null_count == 0 or self.length == 0 or not self.addresses[0]:
            return None
        return self.buffer(0, np.uint8, (self.offset + self.length + 7) // 8)

    def missing(self) -> Array | None:
        validity = self.validity()
        if validity is None:
            return None
        bits = np.unpackbits(validity[self.offset // 8 :], bitorder="little")
        return np.logical_not(bits[self.offset % 8 :][: self.length])


class _Memory:
    """NumPy makes a read-only array of this, which keeps the owner alive."""

    def __init__(self, address: int, dtype: np.dtype[Any], count: int, owner: object) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (address, True),
            "shape": (count,),
            "typestr": dtype.str,
        }


def _numbers(chunk: Chunk) -> Array:
    values = chunk.buffer(1, NUMBER_TYPES[chunk.format], chunk.length, chunk.offset)
    missing = chunk.missing()
    return values if missing is None else np.ma.MaskedArray(values, missing)


def _strings(chunk: Chunk) -> KeyList:
    kind, layout = STRING_LAYOUTS[chunk.format]
    if layout == Layout.VIEWS:
        entries = chunk.buffer(1, VIEW, chunk.length, chunk.offset)
        sizes = chunk.buffer(-1, np.int64, len(chunk.addresses) - 3).tolist()
    elif chunk.length == 0:
        entries, sizes = np.zeros(1, np.uint64), [0]
    else:
        offset_type = np.uint32 if layout == Layout.OFFSETS32 else np.uint64
        entries = chunk.buffer(1, offset_type, chunk.length + 1, chunk.offset)
        sizes = [int(entries[-1])]
    buffers = tuple(chunk.buffer(2 + i, np.uint8, size) for i, size in enumerate(sizes))
    return KeyList(kind, (layout, chunk.length, entries, buffers, chunk.validity(), chunk.offset))


def _fixed_width(chunk: Chunk) -> KeyList:
    width = int(chunk.format.removeprefix("w:"))
    data = chunk.buffer(1, np.uint8, chunk.length * width, chunk.offset * width)
    return from_fixed_width(bytes, data, chunk.length, chunk.missing())


def _decoded(indexes: Array, dictionary: Array | KeyList) -> Array | KeyList:
    used = np.ma.compressed(indexes)
    if used.size and not 0 <= used.min() <= used.max() < len(dictionary):
        raise Error("an Arrow array is damaged: an index lies outside its dictionary")
    if isinstance(dictionary, KeyList):
        return dictionary.take(indexes)
    with_null = np.ma.concatenate([dictionary, np.ma.masked_all(1, dictionary.dtype)])
    values: Array = with_null[np.ma.filled(indexes.astype(np.int64), len(dictionary))]
    return values


def _read_chunk(chunk: Chunk) -> Array | KeyList | None:
    if chunk.dictionary:
        dictionary = _read_chunk(Chunk(*chunk.dictionary))
        return None if dictionary is None else _decoded(_numbers(chunk), dictionary)
    if chunk.format in NUMBER_TYPES:
        return _numbers(chunk)
    if chunk.format in STRING_LAYOUTS:
        return _strings(chunk)
    return _fixed_width(chunk) if chunk.format.startswith("w:") else None


def read_arrow(source: Any) -> Array | KeyList | None:
    """Numbers as an array, masked at nulls, and strings as keys. None for anything else."""
    if hasattr(source, "__arrow_c_array__"):
        chunks = [_core.open_arrow_array(*source.__arrow_c_array__())]
    elif hasattr(source, "__arrow_c_stream__"):
        chunks = _core.open_arrow_stream(source.__arrow_c_stream__())
    else:
        return None
    columns: list[Any] = [_read_chunk(Chunk(*fields)) for fields in chunks]
    if not columns:
        return np.empty(0, np.int64)
    first: Array | KeyList | None = columns[0]
    if len(columns) == 1 or first is None:
        return first
    return joined(columns) if isinstance(first, KeyList) else np.ma.concatenate(columns)
