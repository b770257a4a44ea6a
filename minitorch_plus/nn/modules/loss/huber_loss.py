"""The ``HuberLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class HuberLoss(_Loss):
    r"""A squared error that turns linear for outliers.

    With :math:`d = |x - y|`, it is :math:`d^2 / 2` below ``delta``, else
    :math:`\delta (d - \delta / 2)`.

    The input ``x`` and the target ``y`` have the same shape.

    Args:
        delta: Where the parabola turns into a line.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.HuberLoss("none", delta=2.0)(x, y)
        tensor([0.1250, 4.0000])
    """

    def __init__(self, reduction: str = "mean", delta: float = 1.0) -> None:
        super().__init__(reduction=reduction)
        self.delta = delta

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.huber_loss(input, target, delta=self.delta, reduction=self.reduction)
