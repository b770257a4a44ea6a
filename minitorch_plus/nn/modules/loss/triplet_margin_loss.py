"""The ``TripletMarginLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class TripletMarginLoss(_Loss):
    """``max(0, d(anchor, positive) - d(anchor, negative) + margin)``, with a p-norm for ``d``.

    The three inputs are ``(N, D)`` or ``(D,)``.

    Args:
        margin: How much further the negative should be.
        p: The order of the norm.
        eps: Added to each difference.
        swap: Use the distance from the positive to the negative, where that is smaller.

    Example:
        >>> anchor, positive, negative = torch.tensor([[0.0], [1.0], [1.5]])
        >>> nn.TripletMarginLoss()(anchor, positive, negative)
        tensor(0.5000)
    """

    def __init__(
        self,
        margin: float = 1.0,
        p: float = 2.0,
        eps: float = 1e-6,
        swap: bool = False,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin = margin
        self.p = p
        self.eps = eps
        self.swap = swap
        if margin <= 0:
            raise ValueError(f"margin must be greater than 0, but got {margin}")

    def forward(self, anchor: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
        return F.triplet_margin_loss(
            anchor,
            positive,
            negative,
            margin=self.margin,
            p=self.p,
            eps=self.eps,
            swap=self.swap,
            reduction=self.reduction,
        )
