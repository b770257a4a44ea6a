"""Broadcasting as a view, and the sum that undoes it."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..._core import Shape, Spec
from ..._core.size import Size
from ..._core.strides import broadcast_shape, broadcasts_to
from ..._dispatch import (
    Batch,
    Gradients,
    OpNode,
    Tensor,
    ViewPrimitive,
    bind,
    public,
    require_tensor,
)
from ..arguments import Sizes, int_tuple, new_shape


class Expand(ViewPrimitive):
    shape: Shape

    def infer(self, x: Spec) -> Spec:
        new = len(self.shape) - x.ndim
        shape = [
            x.shape[d - new] if n == -1 and d >= new >= 0 else n for d, n in enumerate(self.shape)
        ]
        if min(shape, default=0) < 0 or not broadcasts_to(x.shape, shape):
            raise RuntimeError(
                f"The expanded size of the tensor {list(self.shape)} must match the existing size "
                f"{list(x.shape)} at every non-singleton dimension"
            )
        if math.prod(shape) * x.itemsize >> 63:
            raise RuntimeError(f"expand: the size of shape {shape} overflows 64 bits")
        olds = zip((1,) * new + x.shape, (None,) * new + x.strides, shape, strict=True)
        strides, reach = [], x.itemsize
        for old, stride, size in reversed(list(olds)):
            strides.append(0 if size != old else reach if stride is None else stride)
            reach = size * strides[-1]
        return x.viewed(new_shape(shape), strides[::-1])

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad

    def batch(self, batch: Batch) -> Tensor:
        return bind(Expand((batch.size, *batch.result.shape)), batch.aligned(0, len(self.shape)))


def expand(input: Tensor, *sizes: Sizes, size: Sizes | None = None) -> Tensor:
    """A view in which dimensions of size 1, and new leading ones, repeat.

    Nothing is copied: the repeats are one place in memory, so ``clone`` the result before you write
    to it.

    Args:
        *sizes, size: The new shape, as ints or one sequence. -1 keeps a size.

    Example:
        >>> torch.tensor([[1], [2]]).expand(-1, 3)
        tensor([[1, 1, 1],
                [2, 2, 2]])
    """
    return bind(Expand(int_tuple(sizes if size is None else (size,))), input)


def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """``Tensor.expand`` to the shape of another tensor.

    Args:
        other: The tensor whose shape to take.

    Example:
        >>> torch.tensor([1, 2, 3]).expand_as(torch.zeros(2, 3))
        tensor([[1, 2, 3],
                [1, 2, 3]])
    """
    return expand(input, other.shape)


@public
def broadcast_to(input: Tensor, size: Sequence[int]) -> Tensor:
    """A view that repeats the input to a shape, as ``Tensor.expand`` does.

    Args:
        size: That shape.

    Example:
        >>> torch.broadcast_to(torch.tensor([1, 2]), (2, 2))
        tensor([[1, 2],
                [1, 2]])
    """
    return expand(input, size)


def sum_to_size(input: Tensor, *size: Sizes) -> Tensor:
    """Sums over the dimensions along which ``size`` would broadcast to the tensor's shape."""
    wanted, shape = int_tuple(size), input._spec.shape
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


@public
def broadcast_shapes(*shapes: Sizes) -> Size:
    """The shape to which tensors of all these shapes broadcast.

    They are lined up at their ends. In each place the sizes must be equal, or 1, or missing.

    Args:
        *shapes: Tuples of sizes.

    Example:
        >>> torch.broadcast_shapes((5, 1, 3), (4, 1))
        torch.Size([5, 4, 3])
    """
    return Size(broadcast_shape(*[new_shape((shape,)) for shape in shapes]))


@public
def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """Views of the tensors, expanded to one shape."""
    for item in tensors:
        require_tensor(item, "broadcast_tensors", "tensors")
    shape = broadcast_shape(*[item._spec.shape for item in tensors])
    return tuple([item if item._spec.shape == shape else expand(item, shape) for item in tensors])
