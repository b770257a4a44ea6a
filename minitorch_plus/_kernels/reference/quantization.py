"""Affine maps between real numbers and small integers."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, namespace

BLOCK = 1 << 15  # elements at a time, since the work is in float64 and the input may be huge


def quantize(x: Array, scale: Array, zero_point: Array, dtype: np.dtype[Any]) -> Array:
    """``round(x / scale + zero_point)``, clamped. Ties fall as they do in PyTorch on x86."""
    fused = scale.size == 1 and dtype.itemsize == 1  # there, a multiply-add that rounds once
    if x.size <= BLOCK or namespace(x) is not np:
        return _levels(x, scale, zero_point, dtype, fused)
    levels, step = np.empty_like(x, dtype), max(BLOCK * len(x) // x.size, 1)
    for start in range(0, len(x), step):
        rows = slice(start, start + step)
        own = rows if scale.shape[:1] == x.shape[:1] else ...
        levels[rows] = _levels(x[rows], scale[own], zero_point[own], dtype, fused)
    return levels


def _levels(x: Array, scale: Array, zero_point: Array, dtype: np.dtype[Any], fused: bool) -> Array:
    xp = namespace(x)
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
