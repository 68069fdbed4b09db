"""Arrays of numbers as the extension takes them: as slices that run along the last axis."""

import math
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np

from permkit._errors import Error, entry_name, integer
from permkit._numbers import find_missing
from permkit._types import Numbers

NanPolicy: TypeAlias = Literal["propagate", "omit", "raise"]
NAN_POLICIES = ("propagate", "omit", "raise")


def axis_among(dimensions: int, axis: SupportsIndex) -> int:
    """The axis, counted from the first."""
    number = integer("axis", axis)
    if not -dimensions <= number < dimensions:
        raise Error(f"axis {number} is out of range for {dimensions}-D input")
    return number % dimensions


def flattened(numbers: Numbers) -> Numbers:
    values, missing = numbers
    return values.ravel(), None if missing is None else missing.ravel()


def broadcast(numbers: Numbers, shape: tuple[int, ...]) -> Numbers:
    values, missing = numbers
    mask = None if missing is None else np.broadcast_to(missing, shape)
    return np.broadcast_to(values, shape), mask


def slices_along(numbers: Numbers, axes: list[int]) -> Numbers:
    """Moves the axes to the end, and makes them one."""
    values, missing = numbers
    others = [axis for axis in range(values.ndim) if axis not in axes]
    shape = [*(values.shape[axis] for axis in others), math.prod(values.shape[a] for a in axes)]
    values = values.transpose(others + axes).reshape(shape)
    if missing is not None:
        missing = np.ascontiguousarray(missing.transpose(others + axes)).reshape(shape)
    # The library has no stride of 0, which a broadcast array has.
    return values if values.strides[-1] else values.copy(), missing


def refuse_missing(name: str, numbers: Numbers) -> None:
    is_missing = np.atleast_1d(find_missing(numbers))
    if is_missing.any():
        place = tuple(map(int, np.unravel_index(is_missing.argmax(), is_missing.shape)))
        index = place if len(place) > 1 else place[0]
        reason = f'{entry_name(name, index)} is missing; nan_policy="omit" leaves it out'
        # Programs that were written for SciPy look for the first words.
        raise Error(f"The input contains nan values or nulls: {reason}", index)
