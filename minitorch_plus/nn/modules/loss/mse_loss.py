"""The ``MSELoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class MSELoss(_Loss):
    """The squared error, :math:`(x - y)^2`.

    The input ``x`` and the target ``y`` have the same shape.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.MSELoss()(x, y)
        tensor(4.6250)
    """

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.mse_loss(input, target, reduction=self.reduction)
