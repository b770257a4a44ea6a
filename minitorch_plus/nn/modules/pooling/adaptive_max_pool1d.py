"""The ``AdaptiveMaxPool1d`` layer."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from .adaptive_max_pool_nd import _AdaptiveMaxPoolNd


class AdaptiveMaxPool1d(_AdaptiveMaxPoolNd):
    """Max-pools ``(N, C, L)`` or ``(C, L)`` to a given size.

    Along a dimension of size ``n``, output ``i`` of ``m`` covers the inputs from
    ``floor(i * n / m)`` up to ``ceil((i + 1) * n / m)``.

    Args:
        output_size: The length of the result.
        return_indices: Also return where each maximum was, for unpooling.

    Example:
        >>> nn.AdaptiveMaxPool1d(3)(torch.arange(4.0).view(1, 4))
        tensor([[1., 2., 3.]])
    """

    def forward(self, input: Tensor) -> Any:
        return F.adaptive_max_pool1d(input, self.output_size, self.return_indices)
