"""Warns of pandas objects that pandas would pair by label, since we pair them by position."""

import sys
from typing import Any

from permkit._errors import warn


def _is_reordered(a: Any, b: Any) -> bool:
    return not a.equals(b) and len(a) == len(b) and set(a) == set(b)


def warn_of_labels(names: str, x: Any, y: Any, axes: tuple[int, ...]) -> None:
    """`axes` are those along which a frame's items are paired: 0 for rows, and -1 for columns."""
    pandas = sys.modules.get("pandas")
    labelled = () if pandas is None else (pandas.Series, pandas.DataFrame)
    if not isinstance(x, labelled) or not isinstance(y, labelled):
        return
    if x.ndim == 1 == y.ndim:
        is_reordered = _is_reordered(x.index, y.index)
    else:
        is_reordered = any(_is_reordered(x.axes[axis], y.axes[axis]) for axis in axes)
    if is_reordered:
        warn(
            f"{names} have the same labels in different orders, and are paired by position; "
            "reindex one to pair them by label, or pass its to_numpy()",
            UserWarning,
        )
