"""A view with any shape and strides over a tensor's storage."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Shape, Spec
from ..._dispatch import Gradients, OpNode, Tensor, ViewPrimitive, bind, public
from ..._dispatch.graph.region import Region
from ..._dispatch.graph.relocate import gradient_of_base
from ..._dispatch.memory import storage_of
from ..arguments import as_int, int_tuple, new_shape


class AsStrided(ViewPrimitive):
    """The strides are in elements, as is the second operand: how far after the first it starts."""

    shape: Shape
    strides: Shape
    saves = (1,)

    def infer(self, x: Spec, shift: type) -> Spec:
        return x.viewed(self.shape, [stride * x.itemsize for stride in self.strides])

    def start(self, x: Spec, shift: Any) -> int:
        return int(shift * x.itemsize)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input_spec()
        view = Region(self.infer(x, int), self.start(x, node.input(1)))
        return gradient_of_base(grad, Region(x), view)


@public
def as_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None
) -> Tensor:
    """A view with the given shape and strides, which are checked to stay within the storage."""
    shape, strides = new_shape((size,)), int_tuple((stride,), "stride")
    if len(shape) != len(strides):
        raise RuntimeError(f"mismatch in length of strides {list(strides)} and shape {list(shape)}")
    offset = input.storage_offset() if storage_offset is None else as_int(storage_offset)
    op = AsStrided(shape, strides)
    storage_of(input).check_holds(op.infer(input._spec, int), offset * input.itemsize)
    return bind(op, input, offset - input.storage_offset())
