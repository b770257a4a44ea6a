"""Pads with one value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Array, Number, Shape, Spec, namespace
from ..._core.strides import looks_channels_last, memory_order
from ..._dispatch import (
    Batch,
    Gradients,
    Kernel,
    OpNode,
    Primitive,
    Tensor,
    bind,
    linear_in,
    public,
)
from ..._dispatch.primitive import marked
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import LARGE, copy_into, fill
from ..arguments import fill_number, int_tuple
from ..spatial import resized


class ConstantPad(Primitive):
    """``widths`` holds the two amounts for every dimension. Negative ones crop."""

    widths: tuple[Shape, ...]
    widens = False
    jvp = linear_in()

    def infer(self, x: Spec, value: type) -> Spec:
        shape = tuple(size + sum(pair) for size, pair in zip(x.shape, self.widths, strict=True))
        return resized(x, shape, looks_channels_last(x))

    def kernel(self, x: Spec, value: type) -> Kernel:
        return marked(self.forward, launches_once=x.dtype.is_floating_point)

    def forward(self, x: Array, value: Number) -> Array:
        shape: list[int] = []
        source: list[Any] = []
        target: list[Any] = []
        for size, (before, after) in zip(x.shape, self.widths, strict=True):
            kept = max(size + min(before, 0) + min(after, 0), 0)
            shape.append(size + before + after)
            source.append(slice(max(-before, 0), max(-before, 0) + kept))
            target.append(slice(max(before, 0), max(before, 0) + kept))
        y = empty(shape, x.dtype, namespace(x), memory_order(x))
        if y.size < LARGE or 2 * x.size < y.size:
            fill(y, value)
        else:  # only the margins
            for dim, inside in enumerate(target):
                for margin in (slice(inside.start), slice(inside.stop, None)):
                    if (part := y[(*target[:dim], margin)]).size:
                        fill(part, value)
        copy_into(y[(*target, ...)], x[(*source, ...)])
        return y

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(ConstantPad(tuple((-before, -after) for before, after in self.widths)), grad, 0)

    def batch(self, batch: Batch) -> Tensor:
        return bind(ConstantPad(((0, 0), *self.widths)), *batch.wholes())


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
    return bind(ConstantPad(tuple(widths)), input, fill_number(value, input._dtype))
