"""The ``AvgPool2d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .avg_pool_with_divisor import _AvgPoolWithDivisor


class AvgPool2d(_AvgPoolWithDivisor):
    r"""The average of each window of ``(N, C, H, W)`` or ``(C, H, W)``.

    A spatial size ``n`` becomes ``(n + 2 * padding - kernel_size) // stride + 1``.

    With stride :math:`s` and windows of :math:`K` elements,
    :math:`y_{i,j} = \sum_{k,l} x_{s i + k,\; s j + l} / K` in each channel of the padded input.

    Args:
        divisor_override: Divide each sum by this, and not by the count.

    Example:
        >>> nn.AvgPool2d(2)(torch.arange(16.0).view(1, 4, 4))
        tensor([[[ 2.5000,  4.5000],
                 [10.5000, 12.5000]]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.avg_pool2d(
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.ceil_mode,
            self.count_include_pad,
            self.divisor_override,
        )
