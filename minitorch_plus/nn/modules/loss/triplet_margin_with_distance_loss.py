"""The ``TripletMarginWithDistanceLoss`` layer."""

from __future__ import annotations

from collections.abc import Callable

from ...._tensor import Tensor
from ... import functional as F
from ..distance import PairwiseDistance
from .loss import _Loss


class TripletMarginWithDistanceLoss(_Loss):
    """``max(0, d(anchor, positive) - d(anchor, negative) + margin)``, with any distance ``d``.

    The three inputs have any shape that ``d`` takes.

    Args:
        distance_function: ``d``; the Euclidean distance by default.
        margin: How much further the negative should be.
        swap: Use the distance from the positive to the negative, where that is smaller.

    Example:
        >>> anchor, positive, negative = torch.tensor([[0.0], [1.0], [1.5]])
        >>> nn.TripletMarginWithDistanceLoss()(anchor, positive, negative)
        tensor(0.5000)
    """

    def __init__(
        self,
        *,
        distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
        margin: float = 1.0,
        swap: bool = False,
        reduction: str = "mean",
    ) -> None:
        super().__init__(reduction=reduction)
        self.distance_function = (
            PairwiseDistance() if distance_function is None else distance_function
        )
        self.margin = margin
        self.swap = swap
        if margin <= 0:
            raise ValueError(f"margin must be greater than 0, but got {margin}")

    def forward(self, anchor: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
        return F.triplet_margin_with_distance_loss(
            anchor,
            positive,
            negative,
            distance_function=self.distance_function,
            margin=self.margin,
            swap=self.swap,
            reduction=self.reduction,
        )
