"""The ``BCEWithLogitsLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class BCEWithLogitsLoss(_Loss):
    r"""A sigmoid and ``BCELoss`` in one step, which stays accurate for any logit.

    :math:`-p\,y \log\sigma(x) - (1 - y) \log\sigma(-x)`

    The input ``x`` and the target ``y`` have the same shape.

    Args:
        weight: A factor for each loss, which broadcasts.
        pos_weight: ``p``, a factor for the positive part, usually one for each class.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.BCEWithLogitsLoss()(x, y)
        tensor(2.0113)
    """

    weight: Tensor | None
    pos_weight: Tensor | None

    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
        pos_weight: Tensor | None = None,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.register_buffer("weight", weight)
        self.register_buffer("pos_weight", pos_weight)

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.binary_cross_entropy_with_logits(
            input, target, weight=self.weight, pos_weight=self.pos_weight, reduction=self.reduction
        )
