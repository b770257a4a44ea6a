"""The ``MaxPool2d`` layer."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from .max_pool_nd import _MaxPoolNd


class MaxPool2d(_MaxPoolNd):
    r"""The maximum of each window of ``(N, C, H, W)`` or ``(C, H, W)``.

    A spatial size ``n`` becomes
    ``(n + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1``.

    With stride :math:`s` and dilation :math:`d`,
    :math:`y_{i,j} = \max_{k,l} x_{s i + d k,\; s j + d l}` in each channel of the padded input.

    Example:
        >>> nn.MaxPool2d(2)(torch.arange(16.0).view(1, 4, 4))
        tensor([[[ 5.,  7.],
                 [13., 15.]]])
    """

    def forward(self, input: Tensor) -> Any:
        return F.max_pool2d(
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.dilation,
            self.ceil_mode,
            self.return_indices,
        )
