"""A linear layer in 8-bit integers, whose input is quantised as it comes.

With ``q`` and ``w`` for the levels of the input and the weight, and ``z`` and ``v`` for their zero
points, an output is ``sum((q - z) * (w - v))``, times both scales, plus the bias.

The weight lies in *panels* of ``PANEL`` outputs. In a panel, each output has ``QUAD`` inputs side
by side, which is what a processor's dot product takes. So its shape is ``(panels, quads, PANEL,
QUAD)``, padded with zeros.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array, namespace
from ..dispatch import tunable
from .quantization import quantize

PANEL, QUAD = 16, 4
BLOCK = 16 * PANEL  # outputs that are widened at a time
STEPS = 127  # seven bits, as in PyTorch on x86, so that two products add up within 16
SMALLEST_SCALE = float(np.float32(6.1e-5))


def input_quantizer(below: float, above: float) -> tuple[float, int]:
    """PyTorch's scale and zero point for values that go so far below zero, and so far above it.

    If either is not finite, the scale is NaN, and so is every output.
    """
    scale = (above + below) / STEPS
    if not math.isfinite(scale):
        return math.nan, 0
    if scale <= 2.0**-128:  # its inverse would overflow
        scale = 0.1
    elif scale < SMALLEST_SCALE:
        stretch = np.float32(SMALLEST_SCALE) / np.float32(scale)
        scale, below = SMALLEST_SCALE, float(np.float32(below) * stretch)
    return scale, min(round(below / scale), STEPS)


@tunable
def integer_linear(
    x: Array, panels: Array, offsets: Array, scales: Array, bias: Array | None
) -> Array:
    """``x @ weight.T + bias`` in float32, for ``x`` of shape ``(*, inputs)``.

    For each output, ``offsets[0]`` is the zero point, and ``offsets[1]`` the sum of the levels.
    """
    xp, inputs = namespace(x), x.shape[-1]
    low, high = (float(x.min()), float(x.max())) if x.size else (0.0, 0.0)
    scale, zero = input_quantizer(max(-low, 0.0), max(high, 0.0))
    levels = quantize(x, xp.array(scale), xp.array(zero), np.dtype(np.uint8)).astype(np.float64)
    y = xp.empty((*x.shape[:-1], len(scales)), np.float32)
    for start in range(0, len(scales), BLOCK):
        part, some = slice(start, start + BLOCK), panels[start // PANEL : (start + BLOCK) // PANEL]
        weight = some.transpose(1, 3, 0, 2).reshape(some.shape[1] * QUAD, len(some) * PANEL)
        weight = weight[:inputs, : len(scales) - start]
        y[..., part] = (levels - zero) @ (weight - offsets[0, part]).astype(np.float64)  # exact
    y *= np.float32(scale) * scales
    return y if bias is None else y + bias
