"""The ``AdaptiveAvgPool3d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .adaptive_avg_pool_nd import _AdaptiveAvgPoolNd


class AdaptiveAvgPool3d(_AdaptiveAvgPoolNd):
    """Averages ``(N, C, D, H, W)`` or ``(C, D, H, W)`` down to a given size.

    Along a dimension of size ``n``, output ``i`` of ``m`` covers the inputs from
    ``floor(i * n / m)`` up to ``ceil((i + 1) * n / m)``.

    Args:
        output_size: An int, or one for each spatial dimension, where None keeps the size.

    Example:
        >>> nn.AdaptiveAvgPool3d((1, 1, 3))(torch.arange(16.0).view(1, 2, 2, 4))
        tensor([[[[6.5000, 7.5000, 8.5000]]]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.adaptive_avg_pool3d(input, self.output_size)
