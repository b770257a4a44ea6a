"""Sums of numbers that are held as logarithms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.promotion import floating
from ...engine.apply import apply
from ...engine.op import Gradients
from ...kernels.reference import softmax as kernels
from ..arguments import Sizes, reduced_axes, tensor_function
from ..forms import deliver
from .reduction import Reduction

if TYPE_CHECKING:
    from ..._tensor import Tensor


class LogSumExp(Reduction):
    saves = (0,)
    saves_result = True

    def forward(self, x: Array) -> Array:
        result = kernels.logsumexp(x, self.axes)
        return result if self.keepdim else result.squeeze(self.axes)

    def backward(self, grad: Tensor) -> Gradients:
        return self.with_dims(grad) * (self.input() - self.with_dims(self.result())).exp().conj()


@tensor_function
def logsumexp(
    input: Tensor, dim: Sizes, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """``log(sum(exp(input)))`` over ``dim``, without overflow.

    Example:
        >>> round(torch.tensor([1000.0, 1000.0]).logsumexp(0).item(), 2)
        1000.69
    """
    op = LogSumExp(reduced_axes(dim, input._values.ndim), keepdim)
    return deliver(apply(op, input.to(floating(input._dtype))), out)
