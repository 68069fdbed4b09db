"""The package's exception and warnings, the library's faults, and checks of single arguments."""

import enum
import operator
import reprlib
import sys
import warnings
from collections.abc import Collection, Sequence
from typing import Any, SupportsIndex, TypeGuard

import numpy as np

# PK_MAX_ITEMS and PK_NONE.
MOST_ITEMS = 2**32 - 2
NO_POSITION = 2**32 - 1


class Error(ValueError):
    """A fault in the input.

    `index` is the position of the first entry at fault, in the argument that the message names.
    It is a tuple, such as (row, column), in an array of several dimensions. It is None if no single
    entry is at fault.

    >>> try:
    ...     permkit.invert([2, 0, 2])
    ... except permkit.Error as error:
    ...     print(error.index, error)
    2 p[2] is 2, which already stands at p[0]
    """

    __module__ = "permkit"

    def __init__(self, message: str, index: int | tuple[int, ...] | None = None) -> None:
        super().__init__(message)
        self.index = index


class Status(enum.IntEnum):
    """The values of pk_status that get words of their own."""

    TOO_LARGE = 2
    OUT_OF_RANGE = 4
    REPEATED = 5
    MISSING = 6
    EXTRA = 7


class Fault(Error):
    """The library's account of a fault. Callers that know more put it into better words."""

    def __init__(
        self,
        status: int,
        text: str,
        array: int,
        row: int | None,
        position: int | None,
        first_position: int | None,
    ) -> None:
        super().__init__(text, position)
        self.status = status
        self.array = array
        self.row = row or 0
        self.position = position or 0
        self.first_position = first_position or 0


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the line that called into the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def entry_name(name: str, index: int | tuple[int, ...]) -> str:
    return f"{name}[{index if isinstance(index, int) else ', '.join(map(str, index))}]"


def shown(value: object) -> str:
    """A value as a message shows it: short, and without NumPy's wrapper."""
    if isinstance(value, np.number | np.bool_):
        return str(value)
    if isinstance(value, int) and value.bit_length() > 128:
        return f"an integer of {value.bit_length()} bits"
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 80
    return shortener.repr(value)


def entry_error(name: str, index: int | tuple[int, ...], value: object, reason: str) -> Error:
    return Error(f"{entry_name(name, index)} is {shown(value)}, {reason}", index)


def is_integer(value: object) -> TypeGuard[int]:
    """Python counts a bool as an integer, and NumPy a duration."""
    return isinstance(value, int | np.integer) and not isinstance(value, bool | np.timedelta64)


def integer(name: str, value: SupportsIndex) -> int:
    if isinstance(value, bool | np.bool_) or not hasattr(value, "__index__"):
        raise Error(f"{name} must be an integer, not {shown(value)}")
    return operator.index(value)


def bounded(name: str, value: SupportsIndex, most: int) -> int:
    number = value if type(value) is int else integer(name, value)
    if not 0 <= number <= most:
        raise Error(f"{name} must be from 0 to {most}, not {shown(number)}")
    return number


def choice(name: str, value: str, choices: Sequence[str]) -> int:
    """The value's place among the choices."""
    if value not in choices:
        raise Error(f"{name} must be one of {', '.join(map(repr, choices))}, not {shown(value)}")
    return choices.index(value)


def either_name(name: str, value: object, alias: str, alias_value: object) -> Any:
    """An argument that has two names."""
    if value is not None and alias_value is not None:
        raise TypeError(f"{name} and {alias} are the same argument, so give only one")
    return alias_value if value is None else value


def chosen_figures(figures: Collection[str], known: Sequence[str]) -> list[str]:
    names = [figures] if isinstance(figures, str) else list(figures)
    for name in names:
        choice("a figure", name, known)
    return names
