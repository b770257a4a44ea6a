"""Broadcasting as a view, and the sum that undoes it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.arrays import Array, Shape
from ...core.size import Size
from ...core.storage import Storage, strided_view
from ...core.strides import broadcast_shape, broadcasts_to
from ...engine.apply import apply
from ...engine.op import Gradients
from ...engine.view_op import ViewOp
from ..arguments import (
    Sizes,
    int_tuple,
    new_shape,
    require_tensor,
    tensor_function,
)

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Expand(ViewOp):
    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def forward(self, x: Array) -> Array:
        # Unlike NumPy's broadcast_to, the result is writable.
        new = len(self.shape) - x.ndim
        old = zip(x.strides, x.shape, self.shape[new:], strict=True)
        strides = [0] * new + [stride if size == wanted else 0 for stride, size, wanted in old]
        block = x if x.flags.c_contiguous else Storage(x).bytes()
        return strided_view(block, x.dtype, self.shape, strides, 0)

    def backward(self, grad: Tensor) -> Gradients:
        return grad


def expand(input: Tensor, *sizes: Sizes, size: Sizes | None = None) -> Tensor:
    """A view in which dimensions of size 1, and new leading ones, repeat. -1 keeps a size."""
    given, shape = int_tuple(sizes if size is None else (size,)), input._values.shape
    new = len(given) - len(shape)
    wanted = [shape[d - new] if n == -1 and d >= new >= 0 else n for d, n in enumerate(given)]
    if min(wanted, default=0) < 0 or not broadcasts_to(shape, wanted):
        raise RuntimeError(
            f"The expanded size of the tensor {list(given)} must match the existing size "
            f"{list(shape)} at every non-singleton dimension"
        )
    if math.prod(wanted) * input._dtype.itemsize >> 63:
        raise RuntimeError(f"expand: the size of shape {wanted} overflows 64 bits")
    return apply(Expand(new_shape(wanted)), input)


def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """``expand`` to the shape of ``other``."""
    return expand(input, other.shape)


@tensor_function
def broadcast_to(input: Tensor, size: Sequence[int]) -> Tensor:
    """The same as ``input.expand(size)``."""
    return expand(input, size)


def sum_to_size(input: Tensor, *size: Sizes) -> Tensor:
    """Sums over the dimensions along which ``size`` would broadcast to the tensor's shape."""
    wanted, shape = int_tuple(size), input._values.shape
    if not broadcasts_to(wanted, shape):
        raise RuntimeError(f"size {list(wanted)} is not expandable to size {list(shape)}")
    if not wanted:
        return input.sum()
    new = len(shape) - len(wanted)
    dims = [d for d, n in enumerate(shape) if d < new or n != wanted[d - new]]
    if not dims:
        return input
    if len(dims) == new:
        return input.sum(dims)
    return input.sum(dims, keepdim=True).reshape(wanted)


def broadcast_shapes(*shapes: Sizes) -> Size:
    """The shape to which tensors of all these shapes broadcast."""
    return Size(broadcast_shape(*[new_shape((shape,)) for shape in shapes]))


def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """Views of the tensors, expanded to one shape."""
    for item in tensors:
        require_tensor(item, "broadcast_tensors", "tensors")
    shape = broadcast_shape(*[item._values.shape for item in tensors])
    return tuple([item if item._values.shape == shape else expand(item, shape) for item in tensors])
