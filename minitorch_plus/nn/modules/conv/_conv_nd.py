"""The base of every convolution layer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import empty
from ...._tensor import Tensor
from ... import functional as F
from ...parameter import Parameter
from ..linear.linear import bias_like, reset_by_fan_in
from ..module import Module
from ..module.parameter_shortcut import shortcut
from ..utils import _reverse_repeat_tuple

Sizes: TypeAlias = int | Sequence[int]
_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")


class _ConvNd(Module):
    """Holds the settings, one for each spatial dimension, and the weight and bias."""

    weight: Parameter = shortcut()
    bias: Parameter | None = shortcut()

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: tuple[int, ...],
        stride: tuple[int, ...],
        padding: str | tuple[int, ...],
        dilation: tuple[int, ...],
        transposed: bool,
        output_padding: tuple[int, ...],
        groups: int,
        bias: bool,
        padding_mode: str,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self.in_channels = in_channels
        self.out_channels = out_channels
        self.kernel_size = kernel_size
        self.stride = stride
        self.padding = padding
        self.dilation = dilation
        self.transposed = transposed
        self.output_padding = output_padding
        self.groups = groups
        self.padding_mode = padding_mode
        self._check_settings()
        self._reversed_padding_repeated_twice = self._padding_by_side()
        self.weight = Parameter(empty(self._weight_shape(), device=device, dtype=dtype))
        self.register_parameter("bias", bias_like(self.weight, out_channels, bias))
        self.reset_parameters()

    def _check_settings(self) -> None:
        if self.groups <= 0:
            raise ValueError(f"groups must be a positive integer, not {self.groups}")
        for name, count in (("in", self.in_channels), ("out", self.out_channels)):
            if count % self.groups:
                raise ValueError(
                    f"{name}_channels must be divisible by groups: {count} and {self.groups}"
                )
        if isinstance(self.padding, str) and self.padding not in ("same", "valid"):
            raise ValueError(f"Invalid padding string {self.padding!r}: use 'same' or 'valid'")
        if self.padding == "same" and set(self.stride) != {1}:
            raise ValueError(
                f"padding='same' is not supported for strided convolutions: stride={self.stride}"
            )
        if self.padding_mode not in _PADDING_MODES:
            raise ValueError(
                f"padding_mode must be one of {_PADDING_MODES}, not {self.padding_mode!r}"
            )

    def _padding_by_side(self) -> Sequence[int]:
        """The padding as ``F.pad`` takes it: before and after, from the last dimension back."""
        if not isinstance(self.padding, str):
            return _reverse_repeat_tuple(self.padding, 2)
        sides: list[int] = []
        for size, spacing in zip(self.kernel_size, self.dilation, strict=False):
            total = spacing * (size - 1) if self.padding == "same" else 0
            sides[:0] = total // 2, total - total // 2
        return sides

    def _weight_shape(self) -> tuple[int, ...]:
        channels = self.out_channels, self.in_channels
        first, second = reversed(channels) if self.transposed else channels
        return first, second // self.groups, *self.kernel_size

    def _padded(self, input: Tensor) -> tuple[Tensor, str | tuple[int, ...] | int]:
        """The input, and the zero padding that is left for the convolution to add."""
        if self.padding_mode == "zeros":
            return input, self.padding
        return F.pad(input, self._reversed_padding_repeated_twice, self.padding_mode), 0

    def reset_parameters(self) -> None:
        """Draws the weight and the bias afresh."""
        reset_by_fan_in(self.weight, self.bias)

    def extra_repr(self) -> str:
        text = (
            f"{self.in_channels}, {self.out_channels}, kernel_size={self.kernel_size}, "
            f"stride={self.stride}"
        )
        for name, usual in (("padding", 0), ("dilation", 1), ("output_padding", 0)):
            if set(value := getattr(self, name)) != {usual}:
                text += f", {name}={value}"
        text += f", groups={self.groups}" if self.groups != 1 else ""
        text += ", bias=False" if self.bias is None else ""
        return text + (
            "" if self.padding_mode == "zeros" else f", padding_mode={self.padding_mode}"
        )
