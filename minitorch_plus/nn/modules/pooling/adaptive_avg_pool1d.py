"""The ``AdaptiveAvgPool1d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .adaptive_avg_pool_nd import _AdaptiveAvgPoolNd


class AdaptiveAvgPool1d(_AdaptiveAvgPoolNd):
    """Averages ``(N, C, L)`` or ``(C, L)`` down to a given size.

    Along a dimension of size ``n``, output ``i`` of ``m`` covers the inputs from
    ``floor(i * n / m)`` up to ``ceil((i + 1) * n / m)``.

    Args:
        output_size: The length of the result.

    Example:
        >>> nn.AdaptiveAvgPool1d(3)(torch.arange(4.0).view(1, 4))
        tensor([[0.5000, 1.5000, 2.5000]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.adaptive_avg_pool1d(input, self.output_size)
