"""The ``GaussianNLLLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class GaussianNLLLoss(_Loss):
    r"""The loss of ``y`` under a normal distribution: :math:`(\log v + (x - y)^2 / v) / 2`.

    The input ``x`` and the target ``y`` have the same shape. The variance ``v`` is a number, or has
    that shape too, but for one size that may be 1 or a last one that is left out.

    Args:
        full: Add the constant ``log(2 pi) / 2``.
        eps: The least variance used.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.GaussianNLLLoss()(x, y, 1.0)
        tensor(2.3125)
    """

    def __init__(self, *, full: bool = False, eps: float = 1e-6, reduction: str = "mean") -> None:
        super().__init__(reduction=reduction)
        self.full = full
        self.eps = eps

    def forward(self, input: Tensor, target: Tensor, var: Tensor | float) -> Tensor:
        return F.gaussian_nll_loss(input, target, var, self.full, self.eps, self.reduction)
