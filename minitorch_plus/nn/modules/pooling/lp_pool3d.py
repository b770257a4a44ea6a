"""The ``LPPool3d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .lp_pool_nd import _LPPoolNd


class LPPool3d(_LPPoolNd):
    r""":math:`(\sum x^p)^{1/p}` over each window of ``(N, C, D, H, W)`` or ``(C, D, H, W)``.

    A spatial size ``n`` becomes ``(n - kernel_size) // stride + 1``.

    Example:
        >>> nn.LPPool3d(2, 2)(torch.arange(16.0).view(1, 2, 2, 4))
        tensor([[[[22.3607, 27.2029]]]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.lp_pool3d(
            input, float(self.norm_type), self.kernel_size, self.stride, self.ceil_mode
        )
