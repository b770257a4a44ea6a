"""From integers to the real numbers that they stand for."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._core.dtypes import float32
from ..._dispatch import Primitive
from ..._kernels.reference.quantization import dequantize
from .quantizer import Quantizer


class Dequantize(Primitive):
    def infer(self, levels: Spec, quantizer: type) -> Spec:
        return levels.like(None, float32)

    def forward(self, levels: Array, quantizer: Quantizer) -> Array:
        scales, zero_points = quantizer.aligned(levels.ndim)
        if quantizer.axis is None:
            scales = scales.astype(float32._numpy)
        return dequantize(levels, scales, zero_points)
