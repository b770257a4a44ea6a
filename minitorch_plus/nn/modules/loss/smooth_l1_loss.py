"""The ``SmoothL1Loss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class SmoothL1Loss(_Loss):
    r"""With :math:`d = |x - y|`: :math:`d^2 / 2\beta` below ``beta``, else :math:`d - \beta / 2`.

    The input ``x`` and the target ``y`` have the same shape.

    Args:
        beta: Where the parabola turns into a line. 0 gives ``L1Loss``.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.SmoothL1Loss(reduction="none")(x, y)
        tensor([0.1250, 2.5000])
    """

    def __init__(
        self,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
        beta: float = 1.0,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.beta = beta

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.smooth_l1_loss(input, target, beta=self.beta, reduction=self.reduction)
