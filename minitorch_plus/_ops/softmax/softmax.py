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
    r"""Turns scores into probabilities along ``dim``: :math:`e^{x_i} / \sum_j e^{x_j}`.

    Large scores don't overflow, and one of ``-inf`` gives exactly zero.

    Args:
        dim: The dimension along which the results sum to 1.

    Example:
        >>> torch.tensor([1.0, 2.0, -torch.inf]).softmax(0)
        tensor([0.2689, 0.7311, 0.0000])
    """
    return deliver(probabilities(input, dim, dtype), out)


def probabilities(input: Tensor, dim: int, dtype: DTypeLike | None, op: Any = Softmax) -> Tensor:
    """What the public forms of ``softmax`` do, once they have read their arguments."""
    scores = input if dtype is None else input.to(dtype=dtype)
    require_floating(scores, "log_softmax" if op.log else "softmax")
    result: Tensor = scan(op, scores, dim)
    return result
