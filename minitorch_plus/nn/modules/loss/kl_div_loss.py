"""The ``KLDivLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class KLDivLoss(_Loss):
    r"""The Kullback-Leibler divergence, :math:`y (\log y - x)`, of log-probabilities ``x``.

    The input ``x`` and the target ``y`` have the same shape.

    Args:
        reduction: ``"batchmean"`` gives the mean divergence of the samples: the sum over the batch
            size. ``"mean"`` divides by the number of elements instead; ``"sum"`` and ``"none"``
            work too.
        log_target: The target holds log-probabilities too.

    Example:
        >>> x, y = torch.tensor([[0.5, 0.5]]).log(), torch.tensor([[1.0, 0.0]])
        >>> nn.KLDivLoss(reduction="batchmean")(x, y)
        tensor(0.6931)
    """

    def __init__(
        self,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
        log_target: bool = False,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.log_target = log_target

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.kl_div(input, target, log_target=self.log_target, reduction=self.reduction)
