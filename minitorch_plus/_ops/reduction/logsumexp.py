"""Sums of numbers that are held as logarithms."""

from __future__ import annotations

from ..._core import Array
from ..._core.promotion import floating
from ..._dispatch import Gradients, OpNode, Tensor, bind, public
from ..._kernels.reference import softmax as kernels
from ..arguments import Sizes, reduced_axes
from ..forms import deliver
from .reduction import Reduction


class LogSumExp(Reduction):
    saves = (0,)
    saves_result = True
    widens = False

    def forward(self, x: Array) -> Array:
        result = kernels.logsumexp(x, self.axes)
        return result if self.keepdim else result.squeeze(self.axes)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return (
            self.with_dims(node, grad)
            * (node.input() - self.with_dims(node, node.result())).exp().conj()
        )


@public
def logsumexp(
    input: Tensor, dim: Sizes, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    r""":math:`\log \sum_i e^{x_i}` over ``dim``, without overflow.

    Args:
        dim: A dimension, or a tuple of them.

    Example:
        >>> f"{torch.tensor([1000.0, 1000.0]).logsumexp(0):.2f}"
        '1000.69'
    """
    op = LogSumExp(reduced_axes(dim, input._spec.ndim), keepdim)
    return deliver(bind(op, input.to(floating(input._dtype))), out)
