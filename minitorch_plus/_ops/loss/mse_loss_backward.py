"""The gradient of the squared error."""

from __future__ import annotations

import math

from ..._core import Array, Spec
from ..._dispatch import Fused, Tensor
from ..._kernels.reference.loss import squared_error_backward
from ..precision import widened
from .reduction import spread_gradient


class MseLossBackward(Fused):
    """Each error counts up to ``limit``, and is multiplied by ``slope``."""

    reduction: str
    limit: float = math.inf
    slope: float = 2.0
    widens = False
    launches_once = True

    def infer(self, grad: Spec, x: Spec, target: Spec) -> Spec:
        return x.like()

    def forward(self, grad: Array, x: Array, target: Array) -> Array:
        count = max(x.size, 1) if self.reduction == "mean" else 1
        return squared_error_backward(x, target, self.limit, grad, self.slope / count)

    def decompose(self, grad: Tensor, x: Tensor, target: Tensor) -> Tensor:
        error = widened(x) - target
        slope = self.slope * (
            error if self.limit == math.inf else error.clamp(-self.limit, self.limit)
        )
        return (slope * spread_gradient(grad, x.numel(), self.reduction)).to(x._dtype)
