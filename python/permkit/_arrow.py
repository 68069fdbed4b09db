"""Reads columns through the Arrow C data interface, which pyarrow, Polars and others offer."""

import json
import sys
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from permkit import _core
from permkit._column import (
    Column,
    Fields,
    concatenated,
    if_any,
    require_1d,
    require_one_width,
    require_within_limit,
)
from permkit._errors import Error
from permkit._key_list import KeyList, Layout, from_fixed_width
from permkit._types import Array

# These tables go by Arrow's format strings, up to the colon.
_NUMBERS = dict(zip("csilCSILefg", ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", *"efd"]))
_UNITS = {"s": "s", "m": "ms", "u": "us", "n": "ns"}
_TIMES = {
    **{"tdD": ("i4", "date32"), "tdm": ("i8", "date64")},
    **{f"tt{c}": ("i4" if c in "sm" else "i8", f"time[{unit}]") for c, unit in _UNITS.items()},
    **{f"ts{c}": ("i8", f"timestamp[{unit}]") for c, unit in _UNITS.items()},
    **{f"tD{c}": ("i8", f"duration[{unit}]") for c, unit in _UNITS.items()},
}
_STRINGS = {
    "u": (str, Layout.OFFSETS32),
    "U": (str, Layout.OFFSETS64),
    "vu": (str, Layout.VIEWS),
    "z": (bytes, Layout.OFFSETS32),
    "Z": (bytes, Layout.OFFSETS64),
    "vz": (bytes, Layout.VIEWS),
}
_LISTS = {"+l": "i4", "+L": "i8", "+vl": "i4", "+vL": "i8", "+w": "i8"}
_REFUSED = {"+s": "struct", "+m": "map", "+u": "union", "ti": "interval"}
_VIEW = np.dtype((np.void, 16))


class Chunk(NamedTuple):
    """An ArrowArray with its ArrowSchema. Its buffers last as long as `owner`.

    Keys and values alternate in `metadata`. A dictionary is the only child of its indexes.
    """

    format: str
    label: str | None
    metadata: list[bytes]
    is_ordered: bool
    length: int
    offset: int
    null_count: int
    addresses: list[int]
    children: list[tuple[Any, ...]]
    owner: object

    def buffer(self, index: int, dtype: DTypeLike, count: int, skip: int = 0) -> Array:
        if count == 0:
            return np.empty(0, dtype)
        memory = _Memory(self.addresses[index], np.dtype(dtype), skip + count, self.owner)
        return np.asarray(memory)[skip:]

    def entries(self, dtype: DTypeLike, index: int = 1) -> Array:
        return self.buffer(index, dtype, self.length, self.offset)

    def bitmap(self, index: int) -> Array:
        return self.buffer(index, np.uint8, self.length and (self.offset + self.length + 7) // 8)

    def bits(self, index: int) -> Array:
        bits = np.unpackbits(self.bitmap(index)[self.offset // 8 :], bitorder="little")
        return bits[self.offset % 8 :][: self.length].view(bool)

    def may_have_nulls(self) -> bool:
        return bool(self.null_count and self.length and self.addresses[0])

    def missing(self) -> Array | None:
        return if_any(~self.bits(0)) if self.may_have_nulls() else None

    def positions(self) -> Array:
        return np.arange(self.offset, self.offset + self.length)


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


def _strings(chunk: Chunk) -> KeyList:
    kind, layout = _STRINGS[chunk.format]
    if chunk.length == 0:
        return from_fixed_width(kind, np.empty(0, np.uint8), 0, None)
    if layout == Layout.VIEWS:
        entries = chunk.entries(_VIEW)
        sizes = chunk.buffer(-1, np.int64, len(chunk.addresses) - 3).tolist()
    else:
        offset_type = np.uint32 if layout == Layout.OFFSETS32 else np.uint64
        entries = chunk.buffer(1, offset_type, chunk.length + 1, chunk.offset)
        sizes = [int(entries[-1])]
    buffers = tuple(chunk.buffer(2 + i, np.uint8, size) for i, size in enumerate(sizes))
    validity = chunk.bitmap(0) if chunk.may_have_nulls() else None
    return KeyList(kind, (layout, chunk.length, entries, buffers, validity, chunk.offset))


def _fixed_width(chunk: Chunk, width: int) -> KeyList:
    data = chunk.buffer(1, np.uint8, chunk.length * width, chunk.offset * width)
    return from_fixed_width(bytes, data, chunk.length, chunk.missing())


def _long_integers(chunk: Chunk, bits: int, signed: bool) -> list[int]:
    entries = chunk.entries(f"V{bits // 8}").tolist()
    return [int.from_bytes(entry, sys.byteorder, signed=signed) for entry in entries]


def _decimals(chunk: Chunk, _precision: int, scale: int, bits: int = 128) -> list[Decimal]:
    # From text, since arithmetic would round to the context's precision.
    return [Decimal(f"{digits}e{-scale}") for digits in _long_integers(chunk, bits, True)]


def _taken(name: str, column: Column, indexes: Array, missing: Array | None) -> Column:
    used = indexes if missing is None else indexes[~missing]
    if used.size and not 0 <= used.min() <= used.max() < column.shape[0]:
        raise Error(f"{name} is damaged: an index lies outside its Arrow array")
    indexes = indexes.astype(np.int64)
    if missing is not None:
        indexes[missing] = -1
    return column.take(indexes)


def _declared_places(name: str, dictionary: Column) -> Column:
    """Arrow lets a dictionary hold nulls, NaNs and repeats."""
    require_1d(name, dictionary)
    values = dictionary.objects()
    categories = tuple(dict.fromkeys(each for each in values if each is not None and each == each))
    place_of = {category: place for place, category in enumerate(categories)}
    places = np.array([place_of.get(each, -1) for each in values], np.int64)
    if (np.diff(places[places >= 0]) < 0).any():
        raise Error(f"{name} has a value at two places in its ordered dictionary")
    if dictionary.scale is not None:  # a second is not a millisecond
        categories = tuple((dictionary.scale, each) for each in categories)
    return Column(places, places < 0, categories)


def _rows(name: str, chunk: Chunk, code: str, items: Column) -> Column:
    if code == "+w":
        sizes = np.full(chunk.length, int(chunk.format.removeprefix("+w:")))
        starts = chunk.positions() * sizes
    elif code.startswith("+v"):
        starts, sizes = chunk.entries(_LISTS[code]), chunk.entries(_LISTS[code], 2)
    else:
        starts = chunk.entries(_LISTS[code])
        sizes = chunk.buffer(1, _LISTS[code], chunk.length, chunk.offset + 1) - starts
    missing = chunk.missing()
    widths = np.unique(sizes if missing is None else sizes[~missing])
    require_one_width(name, widths.tolist())
    return _taken(name, items, starts[:, None] + np.arange(widths.max(initial=0)), missing)


def _read_storage(name: str, chunk: Chunk, ranked: bool) -> Column:
    code, _, details = chunk.format.partition(":")
    if code in _NUMBERS and chunk.children:
        dictionary = _read_chunk(name, Chunk(*chunk.children[0]), ranked)
        if ranked and chunk.is_ordered:
            dictionary = _declared_places(name, dictionary)
        return _taken(name, dictionary, chunk.entries(_NUMBERS[code]), chunk.missing())
    if code in _NUMBERS:
        return Column(chunk.entries(_NUMBERS[code]), chunk.missing())
    if code in _STRINGS:
        return Column(_strings(chunk))
    if code in _TIMES:
        dtype, scale = _TIMES[code]
        return Column(chunk.entries(dtype), chunk.missing(), f"{scale} {details}".strip())
    if code == "w":
        return Column(_fixed_width(chunk, int(details)))
    if code == "b":
        return Column(chunk.bits(1), chunk.missing())
    if code == "n":
        return Column(np.full(chunk.length, None))
    if code == "d":
        decimals = _decimals(chunk, *map(int, details.split(",")))
        return Column(np.array(decimals, object), chunk.missing())
    if code in ("_pli128", "_plu128"):  # Polars' own
        integers = _long_integers(chunk, 128, code == "_pli128")
        return Column(np.array(integers, object), chunk.missing())
    if code == "+r":
        ends, runs = (_read_chunk(name, Chunk(*child), ranked) for child in chunk.children)
        return _taken(name, runs, ends.array().searchsorted(chunk.positions(), "right"), None)
    if code in _LISTS:
        return _rows(name, chunk, code, _read_chunk(name, Chunk(*chunk.children[0]), ranked))
    raise _refusal(name, _REFUSED.get(code[:2], repr(chunk.format)))


def _refusal(name: str, type_name: str) -> Error:
    return Error(f"{name} has the Arrow type {type_name}, which permkit does not take")


def _extension(chunk: Chunk, key: bytes = b"name") -> str:
    metadata = dict(zip(chunk.metadata[::2], chunk.metadata[1::2]))
    return metadata.get(b"ARROW:extension:" + key, b"").decode(errors="replace")


def _read_chunk(name: str, chunk: Chunk, ranked: bool) -> Column:
    """An extension type gives its storage a meaning of its own, so only known ones pass."""
    extension = _extension(chunk) if chunk.metadata else ""
    if extension == "pandas.period":
        frequency = json.loads(_extension(chunk, b"metadata"))["freq"]
        return Column(chunk.entries("i8"), chunk.missing(), f"period[{frequency}]")
    if extension == "arrow.bool8":
        return Column(chunk.entries("i1") != 0, chunk.missing())
    if extension in ("", "arrow.json", "arrow.uuid") or (
        extension == "arrow.fixed_shape_tensor"
        and len(json.loads(_extension(chunk, b"metadata"))["shape"]) == 1
    ):
        return _read_storage(name, chunk, ranked)
    raise _refusal(name, extension)


def _read_field(name: str, chunks: list[Chunk], index: int, ranked: bool) -> tuple[object, Column]:
    label = Chunk(*chunks[0].children[index]).label
    name, parts = f"{name}[{label!r}]", []
    for chunk in chunks:
        field = _read_chunk(name, Chunk(*chunk.children[index]), ranked)
        parts.append(_taken(name, field, chunk.positions(), chunk.missing()))
    return label, concatenated(name, parts, ranked)


def read_arrow(name: str, source: Any, ranked: bool) -> Column | Fields:
    """Asks the source only once, since a stream may not start again."""
    if hasattr(source, "__arrow_c_array__"):
        chunks = [Chunk(*_core.open_arrow_array(*source.__arrow_c_array__()))]
    else:
        chunks = [Chunk(*each) for each in _core.open_arrow_stream(source.__arrow_c_stream__())]
    require_within_limit(name, sum(chunk.length for chunk in chunks))
    chunks = [chunk for chunk in chunks if chunk.length] or chunks[:1]
    if chunks[0].format == "+s" and not _extension(chunks[0]):
        return [_read_field(name, chunks, i, ranked) for i in range(len(chunks[0].children))]
    return concatenated(name, [_read_chunk(name, chunk, ranked) for chunk in chunks], ranked)
