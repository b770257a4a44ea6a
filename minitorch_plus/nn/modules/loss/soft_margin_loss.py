"""The ``SoftMarginLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class SoftMarginLoss(_Loss):
    r"""The logistic loss, :math:`\log(1 + e^{-yx})`, for targets of 1 and -1.

    The input ``x`` and the target ``y`` have the same shape.

    Example:
        >>> x, y = torch.tensor([0.5, 0.25]), torch.tensor([1.0, -1.0])
        >>> nn.SoftMarginLoss()(x, y)
        tensor(0.6500)
    """

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.soft_margin_loss(input, target, reduction=self.reduction)
