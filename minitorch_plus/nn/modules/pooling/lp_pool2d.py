"""The ``LPPool2d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .lp_pool_nd import _LPPoolNd


class LPPool2d(_LPPoolNd):
    r""":math:`(\sum x^p)^{1/p}` over each window of ``(N, C, H, W)`` or ``(C, H, W)``.

    A spatial size ``n`` becomes ``(n - kernel_size) // stride + 1``.

    Example:
        >>> nn.LPPool2d(2, 2)(torch.arange(16.0).view(1, 4, 4))
        tensor([[[ 6.4807,  9.8995],
                 [21.4009, 25.3377]]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.lp_pool2d(
            input, float(self.norm_type), self.kernel_size, self.stride, self.ceil_mode
        )
