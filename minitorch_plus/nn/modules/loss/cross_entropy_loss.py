"""The ``CrossEntropyLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .weighted_loss import _WeightedLoss


class CrossEntropyLoss(_WeightedLoss):
    r"""The loss of a classifier, :math:`-w_y \log \mathrm{softmax}(x)_y`, from its logits.

    The input is ``(C,)``, ``(N, C)`` or ``(N, C, *)``, and the target has a class index for each
    place: ``()``, ``(N,)`` or ``(N, *)``. The mean divides by the total weight of the targets that
    count. The target may instead hold probabilities, in the shape of the input.

    Args:
        weight: A weight for each class.
        ignore_index: A target that adds nothing to the loss or the gradient.
        label_smoothing: The share of each target that is spread evenly over all the classes.

    Example:
        >>> nn.CrossEntropyLoss()(torch.tensor([[2.0, 0.0]]), torch.tensor([0]))
        tensor(0.1269)
    """

    def __init__(
        self,
        weight: Tensor | None = None,
        size_average: bool | None = None,
        ignore_index: int = -100,
        reduce: bool | None = None,
        reduction: str = "mean",
        label_smoothing: float = 0.0,
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.ignore_index = ignore_index
        self.label_smoothing = label_smoothing

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.cross_entropy(
            input,
            target,
            weight=self.weight,
            ignore_index=self.ignore_index,
            label_smoothing=self.label_smoothing,
            reduction=self.reduction,
        )
