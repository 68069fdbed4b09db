"""Names for annotations."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Positions: TypeAlias = NDArray[np.int64]

# A list, or an array or column of NumPy, pandas, Polars or Arrow.
Values: TypeAlias = ArrayLike | Sequence[Any]

# Numbers of 8 bytes each, and which of them are missing beside any NaN.
Numbers: TypeAlias = tuple[Array, Array | None]

# The fields of the library's pk_keys: layout, count, entries, buffers, validity, validity_offset.
KeyParts: TypeAlias = tuple[int, int, Array | bytes, tuple[Array, ...], Array | None, int]
