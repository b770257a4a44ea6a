"""The ``MaxPool3d`` layer."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from .max_pool_nd import _MaxPoolNd


class MaxPool3d(_MaxPoolNd):
    """The maximum of each window of ``(N, C, D, H, W)`` or ``(C, D, H, W)``.

    A spatial size ``n`` becomes
    ``(n + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1``.

    The formula is that of ``MaxPool2d``, with one more dimension.

    Example:
        >>> nn.MaxPool3d(2)(torch.arange(16.0).view(1, 2, 2, 4))
        tensor([[[[13., 15.]]]])
    """

    def forward(self, input: Tensor) -> Any:
        return F.max_pool3d(
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.dilation,
            self.ceil_mode,
            self.return_indices,
        )
