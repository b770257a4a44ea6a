"""The base class of ``AvgPool2d`` and ``AvgPool3d``."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from .avg_pool_nd import _AvgPoolNd


class _AvgPoolWithDivisor(_AvgPoolNd):
    """Average pooling whose divisor may be fixed."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, ceil_mode, count_include_pad)
        self.divisor_override = divisor_override
