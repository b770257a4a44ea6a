"""The ``MaxPool1d`` layer."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from .max_pool_nd import _MaxPoolNd


class MaxPool1d(_MaxPoolNd):
    r"""The maximum of each window of ``(N, C, L)`` or ``(C, L)``.

    A spatial size ``n`` becomes
    ``(n + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1``.

    With stride :math:`s` and dilation :math:`d`, :math:`y_i = \max_k x_{s i + d k}` in each channel
    of the padded input.

    Example:
        >>> nn.MaxPool1d(2)(torch.arange(4.0).view(1, 4))
        tensor([[1., 3.]])
    """

    def forward(self, input: Tensor) -> Any:
        return F.max_pool1d(
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.dilation,
            self.ceil_mode,
            self.return_indices,
        )
