"""The ``AvgPool1d`` layer."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ... import functional as F
from ..utils import _single
from .avg_pool_nd import _AvgPoolNd


class AvgPool1d(_AvgPoolNd):
    r"""The average of each window of ``(N, C, L)`` or ``(C, L)``.

    A spatial size ``n`` becomes ``(n + 2 * padding - kernel_size) // stride + 1``.

    With stride :math:`s` and windows of :math:`K` elements, :math:`y_i = \sum_k x_{s i + k} / K` in
    each channel of the padded input.

    Example:
        >>> nn.AvgPool1d(2)(torch.arange(4.0).view(1, 4))
        tensor([[0.5000, 2.5000]])
    """

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        super().__init__(
            _single(kernel_size),
            None if stride is None else _single(stride),
            _single(padding),
            ceil_mode,
            count_include_pad,
        )

    def forward(self, input: Tensor) -> Tensor:
        return F.avg_pool1d(
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.ceil_mode,
            self.count_include_pad,
        )
