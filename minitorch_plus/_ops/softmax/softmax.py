"""Turns scores into probabilities."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..._core.dtypes import DTypeLike
from ..._dispatch import Gradients, OpNode, Tensor, bind, public
from ..._kernels.reference import softmax as kernels
from ..forms import deliver
from ..precision import require_floating
from ..reduction.scan import Scan, scan
from .softmax_backward import SoftmaxBackward


class Softmax(Scan):
    saves_result = launches_once = True
    widens = log = False

    def forward(self, x: Array) -> Array:
        return (kernels.log_softmax if self.log else kernels.softmax)(x, self.axis) if x.size else x

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(SoftmaxBackward(self.axis, self.log), grad, node.result())

    def jvp(self, node: OpNode, tangent: Tensor) -> Tensor:
        if self.log:
            return tangent - (node.result().exp() * tangent).sum(self.axis, True)
        return bind(SoftmaxBackward(self.axis, False), tangent, node.result())


@public
def softmax(
    input: Tensor, dim: int, dtype: DTypeLike | None = None, *, out: Tensor | None = None
) -> Tensor:
    """``exp(input)``, scaled to sum to 1 along ``dim``. The input is first cast to ``dtype``.

    Example:
        >>> torch.zeros(4).softmax(0).tolist()
        [0.25, 0.25, 0.25, 0.25]
    """
    return deliver(probabilities(input, dim, dtype), out)


def probabilities(input: Tensor, dim: int, dtype: DTypeLike | None, op: Any = Softmax) -> Tensor:
    """What the public forms of ``softmax`` do, once they have read their arguments."""
    scores = input if dtype is None else input.to(dtype=dtype)
    require_floating(scores, "log_softmax" if op.log else "softmax")
    result: Tensor = scan(op, scores, dim)
    return result
