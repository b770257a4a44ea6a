"""The ``CosineEmbeddingLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class CosineEmbeddingLoss(_Loss):
    """``1 - cos`` for pairs whose target is 1, and ``max(0, cos - margin)`` where it is -1.

    The inputs are ``(N, D)`` or ``(D,)``, and the target is ``(N,)`` or ``()``.

    Args:
        margin: The cosine below which an unlike pair costs nothing.

    Example:
        >>> a, b = torch.tensor([1.0, 0.0]), torch.tensor([1.0, 1.0])
        >>> nn.CosineEmbeddingLoss()(a, b, torch.tensor(1))
        tensor(0.2929)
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
        return F.cosine_embedding_loss(
            input1, input2, target, margin=self.margin, reduction=self.reduction
        )
