"""The ``L1Loss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class L1Loss(_Loss):
    """The absolute error, :math:`|x - y|`.

    The input ``x`` and the target ``y`` have the same shape.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.L1Loss()(x, y)
        tensor(1.7500)
    """

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.l1_loss(input, target, reduction=self.reduction)
