"""The absolute error, plain or rounded off at zero."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Spec
from ..._dispatch import Batch, Gradients, OpNode, Primitive, Tensor, bind, public
from ..._kernels.reference.elementwise import map_into, new_result
from ..._kernels.reference.loss import squared_error
from ..arguments import as_float
from ..precision import require_floating, widened
from .mse_loss_backward import MseLossBackward
from .reduction import paired, read_reduction, reduced, spread_gradient, weighted


class HuberLoss(Primitive):
    """A parabola up to ``delta``, then a line. If ``smooth_l1``, all is divided by ``delta``."""

    reduction: str
    delta: float
    smooth_l1: bool
    saves = (0, 1)
    widens = False
    launches_once = True

    def infer(self, x: Spec, target: Spec) -> Spec:
        return x.like(None if self.reduction == "none" else ())

    def _slope(self) -> float:
        return 1 / self.delta if self.smooth_l1 else 1.0

    def _losses(self, x: Array, target: Array) -> Any:
        distance = abs(x - target)
        slope = np.minimum(distance, self.delta)
        return (slope / self.delta if self.smooth_l1 else slope) * (distance - slope / 2)

    def forward(self, x: Array, target: Array) -> Any:
        if self.reduction != "none":
            count = x.size if self.reduction == "mean" else 1
            return squared_error(x, target, self.delta, self._slope() / 2, count)
        return map_into(new_result((x, target), x.dtype), self._losses, (x, target))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        op = MseLossBackward(self.reduction, self.delta, self._slope())
        grad_x = bind(op, grad, node.input(0), node.input(1))
        return grad_x, -grad_x if node.needs(1) else None

    def batch(self, batch: Batch) -> Tensor:
        losses = bind(self.replace(reduction="none"), *batch.wholes())
        rows = losses.reshape(batch.size, batch.specs[0].size)
        if self.reduction == "none":
            return losses
        return rows.mean(1) if self.reduction == "mean" else rows.sum(1)


def smooth_l1_loss_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, reduction: str | int, beta: float
) -> Tensor:
    """The gradient of ``smooth_l1_loss(self, target)`` for ``self``, given that of the loss.

    ``reduction`` is a name, or 0 for none, 1 for the mean and 2 for the sum.
    """
    difference = widened(self) - target
    slope = (difference / beta).clamp(-1, 1) if beta else difference.sign()
    return (slope * spread_gradient(grad_output, self.numel(), reduction)).to(self._dtype)


@public
def l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """The absolute error, :math:`|x - y|`. The arguments are those of ``mse_loss``.

    Example:
        >>> F.l1_loss(torch.tensor([1.0, -3.0]), torch.zeros(2))
        tensor(2.)
    """
    reduction = read_reduction(reduction, size_average, reduce)
    input, target = paired("l1_loss", input, target)
    losses = (input - target).abs()
    return reduced(losses, reduction) if weight is None else weighted(losses, weight, reduction)


@public
def smooth_l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> Tensor:
    r"""With :math:`d = |x - y|`: :math:`d^2 / 2\beta` below ``beta``, else :math:`d - \beta / 2`.

    The other arguments are those of ``mse_loss``.

    Args:
        beta: Where the parabola turns into a line. 0 gives ``l1_loss``.

    Example:
        >>> F.smooth_l1_loss(torch.tensor([0.5, 3.0]), torch.zeros(2), reduction="none")
        tensor([0.1250, 2.5000])
    """
    reduction = read_reduction(reduction, size_average, reduce)
    if beta < 0:
        raise RuntimeError(f"smooth_l1_loss does not support negative values for beta: {beta}")
    input, target = paired("smooth_l1_loss", input, target)
    if beta == 0:
        return l1_loss(input, target, reduction=reduction)
    require_floating(input, "smooth_l1_loss")
    return bind(HuberLoss(reduction, as_float(beta), True), input, target)


@public
def huber_loss(
    input: Tensor,
    target: Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    weight: Tensor | None = None,
) -> Tensor:
    """``delta`` times ``smooth_l1_loss`` at ``beta=delta``. ``weight`` multiplies each loss."""
    reduction = read_reduction(reduction)
    if delta <= 0:
        raise RuntimeError(f"huber_loss does not support non-positive values for delta: {delta}")
    input, target = paired("huber_loss", input, target)
    require_floating(input, "huber_loss")
    if weight is None:
        return bind(HuberLoss(reduction, as_float(delta), False), input, target)
    losses = bind(HuberLoss("none", as_float(delta), False), input, target)
    return reduced(weighted(losses, weight, "none"), reduction)
