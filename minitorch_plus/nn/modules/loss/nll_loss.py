"""The ``NLLLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .weighted_loss import _WeightedLoss


class NLLLoss(_WeightedLoss):
    """The negative log-likelihood, :math:`-w_y x_y`, of log-probabilities.

    The input is ``(C,)``, ``(N, C)`` or ``(N, C, *)``, and the target has a class index for each
    place: ``()``, ``(N,)`` or ``(N, *)``. The mean divides by the total weight of the targets that
    count.

    Args:
        weight: A weight for each class.
        ignore_index: A target that adds nothing to the loss or the gradient.

    Example:
        >>> nn.NLLLoss()(torch.tensor([[-0.5, -2.0]]), torch.tensor([1]))
        tensor(2.)
    """

    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: bool | None = None,
        ignore_index: int = -100,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.ignore_index = ignore_index

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.nll_loss(
            input,
            target,
            weight=self.weight,
            ignore_index=self.ignore_index,
            reduction=self.reduction,
        )
