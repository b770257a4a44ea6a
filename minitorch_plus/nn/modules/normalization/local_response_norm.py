"""The ``LocalResponseNorm`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class LocalResponseNorm(Module):
    r"""Damps each channel of ``(N, C, *)`` by the energy of its neighbours.

    :math:`y_c = x_c\,(k + \frac{\alpha}{n} \sum_j x_j^2)^{-\beta}`, where ``j`` runs over the
    ``n = size`` channels around ``c``.

    Args:
        size: How many channels each sum takes in.
        alpha: The weight :math:`\alpha` of their mean square.
        beta: The power :math:`\beta`.
        k: The constant that keeps the divisor away from zero.

    Example:
        >>> nn.LocalResponseNorm(1, alpha=1.0, beta=1.0)(torch.tensor([[[1.0, 2.0]]]))
        tensor([[[0.5000, 0.4000]]])
    """

    def __init__(self, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0) -> None:
        super().__init__()
        self.size = size
        self.alpha = alpha
        self.beta = beta
        self.k = k

    def forward(self, input: Tensor) -> Tensor:
        return F.local_response_norm(input, self.size, self.alpha, self.beta, self.k)

    def extra_repr(self) -> str:
        return f"{self.size}, alpha={self.alpha}, beta={self.beta}, k={self.k}"
