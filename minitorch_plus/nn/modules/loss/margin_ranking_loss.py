"""The ``MarginRankingLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class MarginRankingLoss(_Loss):
    """``max(0, margin - y * (x1 - x2))``: ``y`` is 1 where ``x1`` should be higher, else -1.

    All three have the same shape.

    Args:
        margin: The lead beyond which a pair costs nothing.

    Example:
        >>> x, y = torch.tensor([0.5, 0.25]), torch.tensor([1.0, -1.0])
        >>> nn.MarginRankingLoss(reduction="none")(x, torch.zeros(2), y)
        tensor([0.0000, 0.2500])
    """

    def __init__(
        self,
        margin: float = 0.0,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin = margin

    def forward(self, input1: Tensor, input2: Tensor, target: Tensor) -> Tensor:
        return F.margin_ranking_loss(
            input1, input2, target, margin=self.margin, reduction=self.reduction
        )
