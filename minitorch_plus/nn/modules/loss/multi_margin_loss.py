"""The ``MultiMarginLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .weighted_loss import _WeightedLoss


class MultiMarginLoss(_WeightedLoss):
    r"""A hinge between the right class and each wrong one.

    :math:`w_y \sum_{i \ne y} \max(0, \mathrm{margin} - x_y + x_i)^p / C`

    The scores are ``(N, C)`` or ``(C,)``, and the class indices ``(N,)`` or ``()``.

    Args:
        p: 1 or 2.
        margin: The lead beyond which a class costs nothing.
        weight: A weight for each class.

    Example:
        >>> nn.MultiMarginLoss()(torch.tensor([[1.0, 0.5]]), torch.tensor([0]))
        tensor(0.2500)
    """

    def __init__(
        self,
        p: int = 1,
        margin: float = 1.0,
        weight: Tensor | None = None,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.p = p
        self.margin = margin
        if p not in (1, 2):
            raise ValueError(f"only p == 1 and p == 2 are supported, not {p}")
        if weight is not None and weight.ndim != 1:
            raise ValueError(f"weight must be 1D, but has shape {list(weight.shape)}")

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.multi_margin_loss(
            input,
            target,
            p=self.p,
            margin=self.margin,
            weight=self.weight,
            reduction=self.reduction,
        )
