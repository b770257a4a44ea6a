"""The squared error."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.loss import squared_error, squared_error_backward
from ..precision import require_floating, widened
from .reduction import paired, read_reduction, spread_gradient, weighted

if TYPE_CHECKING:
    from ..._tensor import Tensor


class MseLoss(Op):
    """The mean or the sum of the squared errors."""

    saves = (0, 1)

    def __init__(self, reduction: str) -> None:
        self.reduction = reduction

    def forward(self, x: Array, target: Array) -> Array:
        total = squared_error(x, target)
        return total / x.size if self.reduction == "mean" else total

    def backward(self, grad: Tensor) -> Gradients:
        grad_x = mse_loss_backward(grad, self.input(0), self.input(1), self.reduction)
        return grad_x, -grad_x if self.needs(1) else None

    def fused_backward(self, grad: Array) -> Any:
        x = self.input_array(0)
        scale = grad * 2 / x.size if self.reduction == "mean" else grad * 2
        grad_x = squared_error_backward(x, self.input_array(1), scale)
        return grad_x if self.needs(0) else None, -grad_x if self.needs(1) else None


def mse_loss_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, reduction: str | int
) -> Tensor:
    """The gradient of ``mse_loss(self, target)`` for ``self``, given that of the loss.

    ``reduction`` is a name, or 0 for none, 1 for the mean and 2 for the sum.
    """
    slope = 2 * (widened(self) - target)
    return (slope * spread_gradient(grad_output, self.numel(), reduction)).to(self._dtype)


@public
def mse_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """``(input - target) ** 2``, reduced. With a ``weight``, the mean is a weighted one."""
    reduction = read_reduction(reduction, size_average, reduce)
    input, target = paired("mse_loss", input, target)
    require_floating(input, "mse_loss")
    if weight is None and reduction != "none":
        return apply(MseLoss(reduction), input, target)
    difference = input - target
    squares = difference * difference
    return squares if weight is None else weighted(squares, weight, reduction)
