"""The ``HingeEmbeddingLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class HingeEmbeddingLoss(_Loss):
    """For distances ``x``: ``x`` where ``y`` is 1, and ``max(0, margin - x)`` where it is -1.

    The input ``x`` and the target ``y`` have the same shape.

    Args:
        margin: The distance beyond which an unlike pair costs nothing.

    Example:
        >>> x, y = torch.tensor([0.5, 0.25]), torch.tensor([1.0, -1.0])
        >>> nn.HingeEmbeddingLoss(reduction="none")(x, y)
        tensor([0.5000, 0.7500])
    """

    def __init__(
        self,
        margin: float = 1.0,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin = margin

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.hinge_embedding_loss(input, target, margin=self.margin, reduction=self.reduction)
