"""The ``LPPool1d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .lp_pool_nd import _LPPoolNd


class LPPool1d(_LPPoolNd):
    r""":math:`(\sum x^p)^{1/p}` over each window of ``(N, C, L)`` or ``(C, L)``.

    A spatial size ``n`` becomes ``(n - kernel_size) // stride + 1``.

    Example:
        >>> nn.LPPool1d(2, 2)(torch.arange(4.0).view(1, 4))
        tensor([[1.0000, 3.6056]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.lp_pool1d(
            input, float(self.norm_type), self.kernel_size, self.stride, self.ceil_mode
        )
