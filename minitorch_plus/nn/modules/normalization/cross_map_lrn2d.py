"""The ``CrossMapLRN2d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class CrossMapLRN2d(Module):
    r"""``LocalResponseNorm`` for ``(N, C, H, W)``, whose even windows reach further ahead.

    :math:`y_c = x_c\,(k + \frac{\alpha}{n} \sum_j x_j^2)^{-\beta}`, where ``j`` runs over the
    ``n = size`` channels around ``c``.

    Example:
        >>> nn.CrossMapLRN2d(1, alpha=1.0, beta=1.0)(torch.tensor([[[[1.0, 2.0]]]]))
        tensor([[[[0.5000, 0.4000]]]])
    """

    def __init__(self, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1) -> None:
        super().__init__()
        self.size = size
        self.alpha = alpha
        self.beta = beta
        self.k = k

    def forward(self, input: Tensor) -> Tensor:
        if input.ndim != 4:
            raise ValueError(f"expected 4D input (got {input.ndim}D input)")
        return F.local_response_norm(input.flip(1), self.size, self.alpha, self.beta, self.k).flip(
            1
        )

    def extra_repr(self) -> str:
        return f"{self.size}, alpha={self.alpha}, beta={self.beta}, k={self.k}"
