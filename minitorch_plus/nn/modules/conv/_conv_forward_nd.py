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
        """Makes the filters. A size is an int, or a tuple with one for each spatial dimension.

        Args:
            in_channels: The channels of the input.
            out_channels: The number of filters, and so the channels of the output.
            kernel_size: The size of a filter.
            stride: The step from one position of the filter to the next.
            padding: The border added to each side. ``"valid"`` is none, and ``"same"`` keeps the
                size, at a stride of 1.
            dilation: The step between a filter's elements.
            groups: Splits the channels into this many independent convolutions. With
                ``in_channels`` groups, it is depthwise.
            bias: Whether to learn :math:`b`.
            padding_mode: What fills the border: ``"zeros"``, ``"reflect"``, ``"replicate"`` or
                ``"circular"``.
        """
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
