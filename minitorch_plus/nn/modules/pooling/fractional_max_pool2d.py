"""The ``FractionalMaxPool2d`` layer."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from .fractional_max_pool_nd import _FractionalMaxPoolNd


class FractionalMaxPool2d(_FractionalMaxPoolNd):
    """Max-pools ``(N, C, H, W)`` or ``(C, H, W)`` with a stride that is no integer.

    Window ``i`` starts at ``floor((i + u) * a) - floor(u * a)``, where ``a`` is the average stride
    and ``u`` is drawn from [0, 1) for each channel.

    Example:
        >>> nn.FractionalMaxPool2d(2, output_ratio=0.7)(torch.ones(2, 3, 10, 10)).shape
        torch.Size([2, 3, 7, 7])
    """

    _dims = 2

    def forward(self, input: Tensor) -> Any:
        return F.fractional_max_pool2d(
            input,
            self.kernel_size,
            self.output_size,
            self.output_ratio,
            self.return_indices,
            self._random_samples,
        )
