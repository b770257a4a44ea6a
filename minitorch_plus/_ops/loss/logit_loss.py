"""The cross-entropy between a logit and a probability."""

from __future__ import annotations

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor
from ..activation.smooth import LogSigmoid
from ..pointwise.pointwise import Pointwise, pointwise
from .logit_error import LogitError


class LogitLoss(Pointwise):
    saves = (0, 1)

    def compute(self, x: Array, target: Array) -> Array:
        return (1 - target) * x - LogSigmoid().compute(x)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input(0)
        return (
            grad * pointwise(LogitError(), x, node.input(1)) if node.needs(0) else None,
            -grad * x if node.needs(1) else None,
        )
