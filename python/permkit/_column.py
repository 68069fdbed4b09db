"""Exact values with their mask, which every container is read into, and the ways to join them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from permkit._errors import MOST_ITEMS, Error, shown
from permkit._key_list import KeyList, joined
from permkit._types import Array


@dataclass(slots=True)
class Column:
    """Values in any number of dimensions. A NaN, a null object or a null key needs no mask.

    With a `scale`, the values are integers that only keep the order of what they stand for. It is
    the name of a type of time, or the categories in their declared order.
    """

    values: Array | KeyList
    missing: Array | None = None
    scale: str | tuple[object, ...] | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.values),) if isinstance(self.values, KeyList) else self.values.shape

    def array(self) -> Array:
        values = self.values
        return np.array(values.objects(), object) if isinstance(values, KeyList) else values

    def mask(self) -> Array:
        return np.zeros(self.shape, bool) if self.missing is None else self.missing

    def objects(self) -> tuple[Any, ...]:
        """Row after row, with None for what is missing."""
        values = self.array()
        if self.missing is not None:
            values = np.where(self.missing, np.array(None), values.astype(object))
        return tuple(values.ravel().tolist())

    def take(self, indexes: Array) -> "Column":
        """An index of -1 gives a null."""
        if isinstance(self.values, KeyList) and indexes.ndim == 1:
            return Column(self.values.take(indexes))
        values = self.array()
        null = np.zeros((1, *values.shape[1:]), values.dtype)
        missing = np.concatenate([self.mask(), np.ones(null.shape, bool)])[indexes]
        return Column(np.concatenate([values, null])[indexes], if_any(missing), self.scale)


# The labels and columns of a frame, each of its own type.
Fields: TypeAlias = list[tuple[object, Column]]


def if_any(missing: Array) -> Array | None:
    return missing if missing.any() else None


def index_in(shape: tuple[int, ...], flat_index: int) -> int | tuple[int, int]:
    return divmod(flat_index, shape[1]) if len(shape) == 2 else flat_index


def require_within_limit(name: str, count: int) -> None:
    if count > MOST_ITEMS:
        raise Error(f"{name} has {count} items, but the limit is {MOST_ITEMS}")


def require_1d(name: str, column: Column) -> None:
    if not isinstance(column.values, KeyList) and column.values.ndim != 1:
        raise Error(f"{name} must have one dimension, but its shape is {column.shape}")


def require_one_width(name: str, widths: Sequence[int]) -> None:
    if len(set(widths)) > 1:
        raise Error(f"{name} has rows of {min(widths)} and of {max(widths)} items")


def _on_scale(name: str, column: Column, scale: str | tuple[object, ...] | None) -> Array:
    """Categories fit a longer list that has them all in the same order."""
    if column.scale == scale:
        return column.array()
    if isinstance(column.scale, tuple) and isinstance(scale, tuple):
        place_of = {category: place for place, category in enumerate(scale)}
        places = [place_of.get(category, -1) for category in column.scale]
        if -1 not in places and places == sorted(places):
            return np.array([*places, 0]).take(column.array(), mode="clip")
    first, second = ("numbers" if each is None else shown(each) for each in (scale, column.scale))
    raise Error(f"{name} holds both {first} and {second}, which permkit cannot put in one order")


def _fits_float64(values: Array) -> bool:
    if values.dtype.kind in "iu":
        return max(-int(values.min(initial=0)), int(values.max(initial=0))) <= 2**53
    return values.dtype.kind in "bf" and values.itemsize <= 8


def concatenated(name: str, parts: Sequence[Column], ranked: bool) -> Column:
    """Parts of different types become objects, unless only order matters and floats keep it."""
    if len(parts) == 1:
        return parts[0]
    if keys := [part.values for part in parts if isinstance(part.values, KeyList)]:
        return Column(joined(keys))
    for widths in zip(*(part.shape[1:] for part in parts)):
        require_one_width(name, widths)
    scale = max((part.scale for part in parts), key=lambda each: len(each or ()))
    arrays = [_on_scale(name, part, scale) for part in parts]
    if len({each.dtype for each in arrays}) > 1:
        dtype = np.float64 if ranked and all(map(_fits_float64, arrays)) else object
        arrays = [each.astype(dtype) for each in arrays]
    has_mask = any(part.missing is not None for part in parts)
    missing = np.concatenate([part.mask() for part in parts]) if has_mask else None
    return Column(np.concatenate(arrays), missing, scale)
