"""How a loop meets a buffer."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from .._core import Shape


class Access(NamedTuple):
    """Two loops meet the same element at each turn exactly if their accesses are equal.

    Attributes:
        strides: In bytes, along the loop's dimensions. Zeros at the end are left out, so that a
            value for each row looks the same from a loop over rows and from one over elements.
    """

    buffer: int
    offset: int
    strides: Shape
    dtype: np.dtype[Any]
