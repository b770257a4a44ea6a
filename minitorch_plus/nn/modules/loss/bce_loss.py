"""The ``BCELoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .weighted_loss import _WeightedLoss


class BCELoss(_WeightedLoss):
    r"""Binary cross-entropy of probabilities: :math:`-y \log x - (1 - y) \log(1 - x)`.

    The input ``x`` and the target ``y`` have the same shape. Each logarithm is at least -100.

    Args:
        weight: A factor for each loss, which broadcasts.

    Example:
        >>> nn.BCELoss()(torch.tensor([0.5, 0.9]), torch.ones(2))
        tensor(0.3993)
    """

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.binary_cross_entropy(input, target, weight=self.weight, reduction=self.reduction)
