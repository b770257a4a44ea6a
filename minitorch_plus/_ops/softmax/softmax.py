"""Turns scores into probabilities."""

from __future__ import annotations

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

    def forward(self, x: Array) -> Array:
        return kernels.softmax(x, self.axis) if x.size else x

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(SoftmaxBackward(self.axis, False), grad, node.result())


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


def probabilities(input: Tensor, dim: int, dtype: DTypeLike | None) -> Tensor:
    """What both public forms of ``softmax`` do, once they have read their arguments."""
    scores = input if dtype is None else input.to(dtype=dtype)
    require_floating(scores, "softmax")
    result: Tensor = scan(Softmax, scores, dim)
    return result
