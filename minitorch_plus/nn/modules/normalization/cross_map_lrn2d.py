"""The ``CrossMapLRN2d`` layer."""

from __future__ import annotations

from ...._ops.normalization.local_response import cross_map_lrn
from ...._tensor import Tensor
from ..module import Module


class CrossMapLRN2d(Module):
    r"""An older ``LocalResponseNorm`` for ``(N, C, H, W)``. Prefer that layer in new models.

    :math:`y_c = x_c\,(k + \frac{\alpha}{n} \sum_j x_j^2)^{-\beta}`, where ``n`` is ``size``, and
    ``j`` runs over the channels within ``(n - 1) // 2`` of ``c`` and, as in PyTorch, channel 0.

    The arguments are those of ``LocalResponseNorm``.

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
        return cross_map_lrn(input, self.size, self.alpha, self.beta, self.k)

    def extra_repr(self) -> str:
        return f"{self.size}, alpha={self.alpha}, beta={self.beta}, k={self.k}"
