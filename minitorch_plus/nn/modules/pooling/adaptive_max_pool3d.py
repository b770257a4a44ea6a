"""The ``AdaptiveMaxPool3d`` layer."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from .adaptive_max_pool_nd import _AdaptiveMaxPoolNd


class AdaptiveMaxPool3d(_AdaptiveMaxPoolNd):
    """Max-pools ``(N, C, D, H, W)`` or ``(C, D, H, W)`` to a given size.

    Along a dimension of size ``n``, output ``i`` of ``m`` covers the inputs from
    ``floor(i * n / m)`` up to ``ceil((i + 1) * n / m)``.

    Args:
        output_size: An int, or one for each spatial dimension, where None keeps the size.
        return_indices: Also return where each maximum was, for unpooling.

    Example:
        >>> nn.AdaptiveMaxPool3d((1, 1, 3))(torch.arange(16.0).view(1, 2, 2, 4))
        tensor([[[[13., 14., 15.]]]])
    """

    def forward(self, input: Tensor) -> Any:
        return F.adaptive_max_pool3d(input, self.output_size, self.return_indices)
