"""Pads with one value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._core import Array, Number, Shape
from ..._core.arrays import namespace
from ..._core.strides import memory_order
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import copy_into, fill
from ..arguments import fill_number, int_tuple
from ..spatial import is_channels_last

if TYPE_CHECKING:
    from ..._tensor import Tensor


class ConstantPad(Op):
    """``widths`` holds the two amounts for every dimension. Negative ones crop."""

    widens = False

    def __init__(self, widths: Sequence[Shape], value: Number) -> None:
        self.widths, self.value = widths, value

    def forward(self, x: Array) -> Array:
        shape, source, target = [], [], []
        for size, (before, after) in zip(x.shape, self.widths, strict=True):
            kept = max(size + min(before, 0) + min(after, 0), 0)
            shape.append(size + before + after)
            source.append(slice(max(-before, 0), max(-before, 0) + kept))
            target.append(slice(max(before, 0), max(before, 0) + kept))
        order = (0, *range(2, x.ndim), 1) if self.follows_strides else memory_order(x)
        y = empty(shape, x.dtype, namespace(x), order)
        fill(y, self.value)
        copy_into(y[(*target, ...)], x[(*source, ...)])
        return y

    def backward(self, grad: Tensor) -> Gradients:
        return apply(ConstantPad([(-before, -after) for before, after in self.widths], 0), grad)


def pad_widths(input: Tensor, pad: Sequence[int]) -> list[Shape]:
    """The pairs of ``pad``, which starts at the last dimension, in the order of the dimensions."""
    amounts = int_tuple((pad,), "pad")
    if len(amounts) % 2 or len(amounts) > 2 * input.ndim:
        raise RuntimeError(
            f"Padding length must be even, and at most twice the number of dimensions, but got "
            f"{list(amounts)} for an input of shape {list(input.shape)}"
        )
    return [amounts[start : start + 2] for start in reversed(range(0, len(amounts), 2))]


@public
def constant_pad_nd(input: Tensor, pad: Sequence[int], value: Number = 0) -> Tensor:
    """``nn.functional.pad`` in constant mode."""
    widths = pad_widths(input, pad)
    widths = [(0, 0)] * (input.ndim - len(widths)) + widths
    for size, (before, after) in zip(input.shape, widths, strict=True):
        if size + min(before, 0) + min(after, 0) < 0:
            raise RuntimeError(
                f"padding {list(pad)} crops more than an input of shape {list(input.shape)} has"
            )
    op = ConstantPad(widths, fill_number(value, input._dtype))
    op.follows_strides = is_channels_last(input)
    return apply(op, input)
