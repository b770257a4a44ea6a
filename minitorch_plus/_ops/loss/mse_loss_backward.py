"""The gradient of the squared error."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Fused, Tensor
from ..._kernels.reference.loss import squared_error_backward
from ..precision import widened
from .reduction import spread_gradient


class MseLossBackward(Fused):
    reduction: str

    def infer(self, grad: Spec, x: Spec, target: Spec) -> Spec:
        return x.like()

    def forward(self, grad: Array, x: Array, target: Array) -> Array:
        scale = grad * 2 / x.size if self.reduction == "mean" else grad * 2
        return squared_error_backward(x, target, scale)

    def decompose(self, grad: Tensor, x: Tensor, target: Tensor) -> Tensor:
        slope = 2 * (widened(x) - target)
        return (slope * spread_gradient(grad, x.numel(), self.reduction)).to(x._dtype)
