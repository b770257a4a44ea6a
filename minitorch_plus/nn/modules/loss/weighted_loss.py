"""The ``_WeightedLoss`` base class."""

from __future__ import annotations

from ...._tensor import Tensor
from .loss import _Loss


class _WeightedLoss(_Loss):
    """A loss with an optional buffer of weights."""

    weight: Tensor | None

    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.register_buffer("weight", weight)
