"""From real numbers to the integers that stand for them."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._core.dtype import dtype
from ..._core.dtypes import dtype_of
from ..._dispatch import Primitive
from ..._kernels.reference.quantization import quantize
from .quantizer import Quantizer


class Quantize(Primitive):
    kind: dtype
    differentiable = False

    def infer(self, x: Spec, quantizer: type) -> Spec:
        return x.like(None, dtype_of(self.kind._numpy))

    def forward(self, x: Array, quantizer: Quantizer) -> Array:
        return quantize(x, *quantizer.aligned(x.ndim), self.kind._numpy)
