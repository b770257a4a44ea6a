"""The absolute error, plain or rounded off at zero."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ...engine.apply import apply
from ...engine.op import Gradients, Op
from ..arguments import tensor_function
from ..precision import require_floating, widened
from .reduction import paired, read_reduction, reduced, spread_gradient, weighted

if TYPE_CHECKING:
    from ..._tensor import Tensor


class SmoothL1Loss(Op):
    saves = (0, 1)

    def __init__(self, reduction: str, beta: float) -> None:
        self.reduction, self.beta = reduction, beta

    def forward(self, x: Array, target: Array) -> Array:
        distance = abs(x - target)
        curved = np.minimum(distance, self.beta)
        losses = curved * curved * (0.5 / self.beta) + (distance - curved)
        if self.reduction == "none":
            return losses
        return losses.sum() / (x.size if self.reduction == "mean" else 1)

    def backward(self, grad: Tensor) -> Gradients:
        grad_x = smooth_l1_loss_backward(
            grad, self.input(0), self.input(1), self.reduction, self.beta
        )
        return grad_x, -grad_x if self.needs(1) else None


def smooth_l1_loss_backward(
    grad_output: Tensor, self: Tensor, target: Tensor, reduction: str | int, beta: float
) -> Tensor:
    """The gradient of ``smooth_l1_loss(self, target)`` for ``self``, given that of the loss.

    ``reduction`` is a name, or 0 for none, 1 for the mean and 2 for the sum.
    """
    difference = widened(self) - target
    slope = (difference / beta).clamp(-1, 1) if beta else difference.sign()
    return (slope * spread_gradient(grad_output, self.numel(), reduction)).to(self._dtype)


@tensor_function
def l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """``abs(input - target)``, reduced. With a ``weight``, the mean is a weighted one."""
    reduction = read_reduction(reduction, size_average, reduce)
    input, target = paired("l1_loss", input, target)
    losses = (input - target).abs()
    return reduced(losses, reduction) if weight is None else weighted(losses, weight, reduction)


@tensor_function
def smooth_l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> Tensor:
    """For ``d = abs(input - target)``: ``d * d / (2 * beta)`` below ``beta``, then linear."""
    reduction = read_reduction(reduction, size_average, reduce)
    if beta < 0:
        raise RuntimeError(f"smooth_l1_loss does not support negative values for beta: {beta}")
    input, target = paired("smooth_l1_loss", input, target)
    if beta == 0:
        return l1_loss(input, target, reduction=reduction)
    require_floating("smooth_l1_loss", input)
    return apply(SmoothL1Loss(reduction, float(beta)), input, target)


@tensor_function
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
    if weight is None:
        return smooth_l1_loss(input, target, reduction=reduction, beta=delta) * delta
    losses = smooth_l1_loss(input, target, reduction="none", beta=delta) * delta
    return reduced(weighted(losses, weight, "none"), reduction)
