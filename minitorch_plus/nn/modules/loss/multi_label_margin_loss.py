"""The ``MultiLabelMarginLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class MultiLabelMarginLoss(_Loss):
    r"""A hinge between each right class and each wrong one.

    :math:`\sum_{j \in y} \sum_{i \notin y} \max(0, 1 - x_j + x_i) / C`

    The scores and the target are ``(N, C)`` or ``(C,)``. A row of the target lists the right
    classes, and ends at the first -1.

    Example:
        >>> nn.MultiLabelMarginLoss()(torch.tensor([1.0, 0.5]), torch.tensor([0, -1]))
        tensor(0.2500)
    """

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.multilabel_margin_loss(input, target, reduction=self.reduction)
