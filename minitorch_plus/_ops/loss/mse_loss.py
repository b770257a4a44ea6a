"""The squared error."""

from __future__ import annotations

import math

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, decomposed, public
from ..._kernels.reference.loss import squared_error
from ..precision import require_floating, widened
from .mse_loss_backward import MseLossBackward
from .reduction import paired, read_reduction, reduced, weighted


class MseLoss(Primitive):
    """The mean or the sum of the squared errors."""

    reduction: str
    saves = (0, 1)
    widens = False
    launches_once = True
    jvp = batch = decomposed

    def infer(self, x: Spec, target: Spec) -> Spec:
        return x.like(())

    def forward(self, x: Array, target: Array) -> Array:
        return squared_error(x, target, math.inf, 1.0, x.size if self.reduction == "mean" else 1)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        grad_x = bind(MseLossBackward(self.reduction), grad, node.input(0), node.input(1))
        return grad_x, -grad_x if node.needs(1) else None

    def decompose(self, x: Tensor, target: Tensor) -> Tensor:
        return reduced((widened(x) - target).square(), self.reduction)


def mse_loss_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, reduction: str | int
) -> Tensor:
    """The gradient of ``mse_loss(self, target)`` for ``self``, given that of the loss.

    ``reduction`` is a name, or 0 for none, 1 for the mean and 2 for the sum.
    """
    return MseLossBackward(read_reduction(reduction)).decompose(grad_output, self, target)


@public
def mse_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """The squared error, :math:`(x - y)^2`.

    Args:
        input: The predictions :math:`x`, of any shape.
        target: The right values :math:`y`, of the same shape.
        weight: A weight for each element. The mean is then a weighted one.

    Example:
        >>> F.mse_loss(torch.tensor([1.0, 3.0]), torch.zeros(2))
        tensor(5.)
    """
    reduction = read_reduction(reduction, size_average, reduce)
    input, target = paired("mse_loss", input, target)
    require_floating(input, "mse_loss")
    if weight is None and reduction != "none":
        return bind(MseLoss(reduction), input, target)
    difference = input - target
    squares = difference * difference
    return squares if weight is None else weighted(squares, weight, reduction)
