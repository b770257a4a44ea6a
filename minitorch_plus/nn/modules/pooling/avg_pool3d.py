"""The ``AvgPool3d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .avg_pool_with_divisor import _AvgPoolWithDivisor


class AvgPool3d(_AvgPoolWithDivisor):
    """The average of each window of ``(N, C, D, H, W)`` or ``(C, D, H, W)``.

    A spatial size ``n`` becomes ``(n + 2 * padding - kernel_size) // stride + 1``.

    The formula is that of ``AvgPool2d``, with one more dimension.

    Args:
        divisor_override: Divide each sum by this, and not by the count.

    Example:
        >>> nn.AvgPool3d(2)(torch.arange(16.0).view(1, 2, 2, 4))
        tensor([[[[6.5000, 8.5000]]]])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.avg_pool3d(
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.ceil_mode,
            self.count_include_pad,
            self.divisor_override,
        )
