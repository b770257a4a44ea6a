"""Cross-entropy between two probabilities of a yes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public, shifting
from ..activation.smooth import logsigmoid
from ..pointwise.pointwise import pointwise
from ..precision import require_floating, widened
from .logit_loss import LogitLoss
from .reduction import read_reduction, reduced


class BinaryCrossEntropy(Primitive):
    """The loss of each element. It and its gradient stay finite at probabilities of 0 and 1."""

    saves = (0, 1)
    batch = shifting()

    def infer(self, x: Spec, target: Spec) -> Spec:
        return x.like()

    def forward(self, x: Array, target: Array) -> Any:
        for name, values in (("input", x), ("target", target)):
            if values.size and not 0 <= values.min() <= values.max() <= 1:
                raise RuntimeError(
                    f"all elements of {name} should be between 0 and 1, but they range from "
                    f"{values.min()} to {values.max()}"
                )
        return (target - 1) * np.maximum(np.log1p(-x), -100) - target * np.maximum(np.log(x), -100)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, target = widened(node.input(0)), node.input(1)
        return (
            grad * (x - target) / (x * (1 - x)).clamp(min=1e-12) if node.needs(0) else None,
            grad * ((-x).log1p() - x.log()) if node.needs(1) else None,
        )


def _check_target(name: str, input: Tensor, target: Tensor) -> None:
    if input.shape != target.shape:
        raise ValueError(
            f"Target size ({target.shape}) must be the same as input size ({input.shape})"
        )
    require_floating(input, name)
    if not target.is_floating_point():
        raise RuntimeError(f"{name}: the target must be floating point, not {target.dtype}")


def _times(losses: Tensor, weight: Tensor | None) -> Tensor:
    return losses if weight is None else losses * weight.expand_as(losses)


@public
def binary_cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    r""":math:`-y \log x - (1 - y) \log(1 - x)`, with each logarithm at least -100.

    If you have logits, ``binary_cross_entropy_with_logits`` is more accurate.

    Args:
        input: The predicted probabilities :math:`x`, of any shape.
        target: The right ones, :math:`y`, of the same shape and dtype.
        weight: A factor for each loss, which broadcasts.

    Example:
        >>> F.binary_cross_entropy(torch.tensor([0.5, 0.9]), torch.ones(2))
        tensor(0.3993)
    """
    reduction = read_reduction(reduction, size_average, reduce)
    _check_target("binary_cross_entropy", input, target)
    if target.dtype is not input.dtype:
        raise RuntimeError(f"Found dtype {target.dtype} for the target but expected {input.dtype}")
    losses = bind(BinaryCrossEntropy(), input, target)
    return reduced(_times(losses, weight), reduction).to(input.dtype)


@public
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    r"""``binary_cross_entropy(sigmoid(input), target)``, accurate for any logit.

    .. math::

        -w \left(p \, y \log\sigma(x) + (1 - y) \log\sigma(-x)\right)

    Args:
        input: The logits :math:`x`, of any shape.
        target: The probabilities :math:`y`, as floats of the same shape.
        weight: A factor :math:`w` for each loss, which broadcasts.
        pos_weight: A factor :math:`p` for the positive part, usually one for each class.

    Example:
        >>> logits = torch.tensor([0.0, 3.0])
        >>> F.binary_cross_entropy_with_logits(logits, torch.ones(2), reduction="none")
        tensor([0.6931, 0.0486])
    """
    reduction = read_reduction(reduction, size_average, reduce)
    _check_target("binary_cross_entropy_with_logits", input, target)
    x, y = widened(input), widened(target)
    if pos_weight is None:
        losses = pointwise(LogitLoss(), x, y)
    else:
        losses = (1 - y) * x - logsigmoid(x) * (_times(y, pos_weight - 1) + 1)
    return reduced(_times(losses, weight), reduction).to(target.dtype)


@public
def multilabel_soft_margin_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The binary cross-entropy of logits, averaged over the classes: the last dimension."""
    reduction = read_reduction(reduction, size_average, reduce)
    losses = -(target * logsigmoid(input) + (1 - target) * logsigmoid(-input))
    return reduced((losses if weight is None else losses * weight).mean(-1), reduction)


@public
def soft_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """``log(1 + exp(-target * input))``, for targets of 1 and -1."""
    reduction = read_reduction(reduction, size_average, reduce)
    require_floating(input, "soft_margin_loss")
    margins = input * target
    if margins.shape != input.shape:
        raise RuntimeError(
            f"soft_margin_loss: a target of shape {list(target.shape)} does not broadcast to the "
            f"input's shape, {list(input.shape)}"
        )
    return reduced(-logsigmoid(margins), reduction).to(input.dtype)
