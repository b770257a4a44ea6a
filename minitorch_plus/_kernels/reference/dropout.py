"""Applies a dropout mask."""

from __future__ import annotations

import numpy as np

from ..._core import Array
from ..allocation import empty_like
from ..widening import tunable_in_halves


@tunable_in_halves
def scale_kept(x: Array, mask: Array, scale: float) -> Array:
    """``x * mask * scale``, for a bool mask that broadcasts to ``x``; its own backward pass."""
    y = np.multiply(x, mask, out=empty_like(x))
    y *= scale
    return y
