"""Affine maps between real numbers and small integers."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, namespace


def quantize(x: Array, scale: Array, zero_point: Array, dtype: np.dtype[Any]) -> Array:
    """``round(x / scale + zero_point)``, clamped. Ties fall as they do in PyTorch on x86."""
    xp = namespace(x)
    fused = scale.size == 1 and dtype.itemsize == 1  # there, a multiply-add that rounds once
    work: type[np.floating[Any]] = np.float64 if fused else np.float32
    inverse = (1 / scale.astype(np.float32)).astype(work)
    steps = x.astype(work, copy=False) * inverse + zero_point.astype(work)
    levels = xp.rint(steps.astype(np.float32, copy=False)).astype(np.float64)
    limits = np.iinfo(dtype)
    return xp.asarray(xp.fmax(xp.fmin(levels, limits.max), limits.min).astype(dtype))


def dequantize(levels: Array, scale: Array, zero_point: Array) -> Array:
    """``(levels - zero_point) * scale``, as float32."""
    steps = levels.astype(np.float32) - zero_point.astype(np.float32)
    return namespace(levels).asarray((steps * scale).astype(np.float32))
