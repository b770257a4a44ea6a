"""The base of the transposed convolutions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from ..utils import _ntuple
from ._conv_nd import Sizes, _ConvNd


class _ConvTransposeNd(_ConvNd):
    """A transposed convolution over ``_spatial_dims`` dimensions."""

    _spatial_dims: int
    padding: tuple[int, ...]

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Sizes = 1,
        padding_mode: str = "zeros",
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        """Makes the filters. A size is an int, or a tuple with one for each spatial dimension.

        Args:
            in_channels: The channels of the input.
            out_channels: The channels of the output.
            kernel_size: The size of a filter.
            stride: How far apart neighbouring inputs land in the output, and so about how much it
                grows.
            padding: How much is cut from each side of the output.
            output_padding: How much is added at the far side. A strided convolution maps several
                sizes to one, and this chooses among them.
            groups: Splits the channels into this many independent convolutions.
            bias: Whether to learn a bias for each output channel.
            dilation: The step between a filter's elements.
            padding_mode: Must be ``"zeros"``.
        """
        if padding_mode != "zeros":
            raise ValueError(
                f'Only "zeros" padding mode is supported for {type(self).__name__}, '
                f"not {padding_mode!r}"
            )
        each = _ntuple(self._spatial_dims)
        super().__init__(
            in_channels, out_channels, each(kernel_size), each(stride), each(padding),
            each(dilation), True, each(output_padding), groups, bias, padding_mode, device, dtype,
        )  # fmt: skip

    def _arguments(self, input: Tensor, output_size: Sequence[int] | None) -> tuple[Any, ...]:
        """What ``F.conv_transpose*`` takes."""
        extra = self._output_padding(
            input, output_size, self.stride, self.padding, self.kernel_size,
            self._spatial_dims, self.dilation,
        )  # fmt: skip
        weights = self.weight, self.bias
        return input, *weights, self.stride, self.padding, extra, self.groups, self.dilation

    def _output_padding(
        self,
        input: Tensor,
        output_size: Sequence[int] | None,
        stride: Sequence[int],
        padding: Sequence[int],
        kernel_size: Sequence[int],
        num_spatial_dims: int,
        dilation: Sequence[int] | None = None,
    ) -> Sequence[int]:
        if output_size is None:
            return self.output_padding
        if len(output_size) not in (num_spatial_dims, input.ndim):
            raise ValueError(
                f"output_size must have {num_spatial_dims} or {input.ndim} elements, "
                f"but is {list(output_size)}"
            )
        extra = []
        for dim in range(-num_spatial_dims, 0):
            reach = (dilation[dim] if dilation else 1) * (kernel_size[dim] - 1)
            least = (input.shape[dim] - 1) * stride[dim] - 2 * padding[dim] + reach + 1
            if not least <= output_size[dim] < least + stride[dim]:
                raise ValueError(
                    f"requested an output size of {list(output_size)}, but valid sizes range from "
                    f"{least} to {least + stride[dim] - 1} in dimension {dim}"
                )
            extra.append(output_size[dim] - least)
        return extra
