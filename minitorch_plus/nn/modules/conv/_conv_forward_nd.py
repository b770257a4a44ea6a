"""The constructor that ``Conv1d``, ``Conv2d`` and ``Conv3d`` share."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from ..utils import _ntuple
from ._conv_nd import Sizes, _ConvNd


class _ConvForwardNd(_ConvNd):
    """A convolution that is not transposed, over ``_spatial_dims`` dimensions."""

    _spatial_dims: int

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: str | Sizes = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        each = _ntuple(self._spatial_dims)
        border = padding if isinstance(padding, str) else each(padding)
        super().__init__(
            in_channels, out_channels, each(kernel_size), each(stride), border, each(dilation),
            False, each(0), groups, bias, padding_mode, device, dtype,
        )  # fmt: skip

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        raise NotImplementedError

    def forward(self, input: Tensor) -> Tensor:
        return self._conv_forward(input, self.weight, self.bias)
