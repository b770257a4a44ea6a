"""The ``AdaptiveAvgPool2d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .adaptive_avg_pool_nd import _AdaptiveAvgPoolNd


class AdaptiveAvgPool2d(_AdaptiveAvgPoolNd):
    """Averages ``(N, C, H, W)`` or ``(C, H, W)`` down to a given size.

    Along a dimension of size ``n``, output ``i`` of ``m`` covers the inputs from
    ``floor(i * n / m)`` up to ``ceil((i + 1) * n / m)``.

    Args:
        output_size: An int, or one for each spatial dimension, where None keeps the size.

    Example:
        >>> nn.AdaptiveAvgPool2d(3)(torch.arange(16.0).view(1, 4, 4))
        tensor([[[ 2.5000,  3.5000,  4.5000],
                 [ 6.5000,  7.5000,  8.5000],
                 [10.5000, 11.5000, 12.5000]]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.adaptive_avg_pool2d(input, self.output_size)
