"""Affine maps between real numbers and small integers."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.arrays import Array, namespace


def quantize(x: Array, scale: Array, zero_point: Array, dtype: np.dtype[Any]) -> Array:
    """``round(x / scale) + zero_point``, clamped. A fractional zero point is added first."""
    xp = namespace(x)
    steps = x * (1 / scale.astype(np.float32))
    if zero_point.dtype.kind == "f":
        levels = xp.rint(steps + zero_point).astype(np.float64)
    else:
        levels = xp.rint(steps).astype(np.float64) + zero_point
    limits = np.iinfo(dtype)
    return xp.asarray(xp.fmax(xp.fmin(levels, limits.max), limits.min).astype(dtype))


def dequantize(levels: Array, scale: Array, zero_point: Array) -> Array:
    """``(levels - zero_point) * scale``, as float32."""
    steps = levels.astype(np.float32) - zero_point.astype(np.float32)
    return namespace(levels).asarray((steps * scale).astype(np.float32))
