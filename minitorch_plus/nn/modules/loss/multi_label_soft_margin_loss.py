"""The ``MultiLabelSoftMarginLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .weighted_loss import _WeightedLoss


class MultiLabelSoftMarginLoss(_WeightedLoss):
    r"""``BCEWithLogitsLoss`` averaged over the classes of each sample.

    .. math::

        -\frac{1}{C} \sum_c w_c \left(y_c \log\sigma(x_c) + (1 - y_c) \log\sigma(-x_c)\right)

    The logits and the targets of 0 and 1 are ``(N, C)`` or ``(C,)``.

    Args:
        weight: A weight for each class.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.MultiLabelSoftMarginLoss()(x, y)
        tensor(2.0113)
    """

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.multilabel_soft_margin_loss(
            input, target, weight=self.weight, reduction=self.reduction
        )
