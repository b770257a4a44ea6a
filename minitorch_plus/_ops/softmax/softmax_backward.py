"""The gradient of a softmax, or of its logarithm, from its result."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Fused, Tensor, shifting
from ..._kernels.reference import softmax as kernels


class SoftmaxBackward(Fused):
    axis: int
    log: bool
    widens = False
    launches_once = True
    batch = shifting("axis")

    def infer(self, grad: Spec, y: Spec) -> Spec:
        return y.like()

    def forward(self, grad: Array, y: Array) -> Array:
        kernel = kernels.log_softmax_backward if self.log else kernels.softmax_backward
        return kernel(grad, y, self.axis)

    def decompose(self, grad: Tensor, y: Tensor) -> Tensor:
        if self.log:
            return grad - y.exp() * grad.sum(self.axis, True)
        return y * (grad - (grad * y).sum(self.axis, True))
