"""The ``AdaptiveMaxPool2d`` layer."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from .adaptive_max_pool_nd import _AdaptiveMaxPoolNd


class AdaptiveMaxPool2d(_AdaptiveMaxPoolNd):
    """Max-pools ``(N, C, H, W)`` or ``(C, H, W)`` to a given size.

    Along a dimension of size ``n``, output ``i`` of ``m`` covers the inputs from
    ``floor(i * n / m)`` up to ``ceil((i + 1) * n / m)``.

    Args:
        output_size: An int, or one for each spatial dimension, where None keeps the size.
        return_indices: Also return where each maximum was, for unpooling.

    Example:
        >>> nn.AdaptiveMaxPool2d(3)(torch.arange(16.0).view(1, 4, 4))
        tensor([[[ 5.,  6.,  7.],
                 [ 9., 10., 11.],
                 [13., 14., 15.]]])
    """

    def forward(self, input: Tensor) -> Any:
        return F.adaptive_max_pool2d(input, self.output_size, self.return_indices)
