"""The ``PoissonNLLLoss`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class PoissonNLLLoss(_Loss):
    r"""The loss of counts ``y`` under a Poisson rate: :math:`\lambda - y \log\lambda`.

    The input ``x`` and the target ``y`` have the same shape.

    Args:
        log_input: The input is the logarithm of the rate, and not the rate.
        full: Add Stirling's approximation of ``log(y!)`` where ``y > 1``.
        eps: Added to a rate before its logarithm is taken.

    Example:
        >>> x, y = torch.tensor([0.5, 3.0]), torch.zeros(2)
        >>> nn.PoissonNLLLoss()(x, y)
        tensor(10.8671)
    """

    def __init__(
        self,
        log_input: bool = True,
        full: bool = False,
        size_average: bool | None = None,
        eps: float = 1e-8,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.log_input = log_input
        self.full = full
        self.eps = eps

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return F.poisson_nll_loss(
            input,
            target,
            log_input=self.log_input,
            full=self.full,
            eps=self.eps,
            reduction=self.reduction,
        )
