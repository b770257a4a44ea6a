"""The same elements, in the same order, under another shape."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..._core import Shape, Spec
from ..._core.arrays import MAX_DIMS
from ..._core.dtype import dtype as DType
from ..._core.memory_format import contiguous_format
from ..._core.strides import contiguous_strides, element_strides
from ..._dispatch import Batch, Gradients, OpNode, Tensor, ViewPrimitive, bind, public
from ..arguments import Dims, Sizes, int_tuple, wrap_dim, wrap_dims
from .reinterpret import reinterpret
from .subscripted import WHOLE, Slice


class Reshape(ViewPrimitive):
    """One size may be -1. Where the strides allow no view, it ``copies`` or raises."""

    shape: Shape
    copies: bool

    def infer(self, x: Spec) -> Any:
        shape = _complete(self.shape, x.size)
        strides = _strides_for(x, shape)
        if strides is not None:
            return x.viewed(shape, strides)
        if self.copies:
            return NotImplemented
        raise RuntimeError(
            "view size is not compatible with input tensor's size and stride: shape "
            f"{list(x.shape)} with strides {element_strides(x)} can't be seen as {list(shape)}. "
            "Use .reshape(...) instead."
        )

    def decompose(self, x: Tensor) -> Tensor:
        return unshared(bind(self, x.clone(memory_format=contiguous_format)))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Reshape(node.input_shape(), True), grad)

    def name(self) -> str:
        return "View"

    def batch(self, batch: Batch) -> Tensor:
        return bind(Reshape((batch.size, *batch.result.shape), False), batch.whole())


def _sizes(given: tuple[Any, ...]) -> Shape:
    if not given:
        raise TypeError("no shape was given; () is that of a 0-d tensor")
    for size in given:
        if type(size) is not int:
            return int_tuple(given, "shape")
    return given


def _complete(shape: Shape, count: int) -> Shape:
    """The shape, with its -1 worked out."""
    known = math.prod(shape)
    if -1 in shape and known < 0 and shape.count(-1) == 1 and count % known == 0:
        shape, known = tuple([count // -known if n == -1 else n for n in shape]), count
    if known != count or len(shape) > MAX_DIMS or (shape and min(shape) < 0):
        raise RuntimeError(f"shape '{list(shape)}' is invalid for input of size {count}")
    return shape


def _strides_for(x: Spec, shape: Shape) -> Shape | None:
    """None unless every new dimension falls within a run of old ones that is evenly spaced."""
    if not x.size or not x.ndim:
        return x.strides if shape == x.shape else contiguous_strides(shape, x.itemsize)
    runs = [[1, x.strides[-1]]]  # each one's length and step, from the last dimension on
    for size, stride in zip(reversed(x.shape), reversed(x.strides), strict=True):
        if size == 1 or stride == math.prod(runs[-1]):
            runs[-1][0] *= size
        else:
            runs.append([size, stride])
    strides, covered = [], 1
    for size in reversed(shape):
        if covered == runs[0][0] and size != 1:
            runs, covered = runs[1:], 1
        strides.append(covered * runs[0][1])
        covered *= size
        if runs[0][0] % covered:
            return None
    return tuple(reversed(strides))


def view(
    input: Tensor, *shape: Any, size: Sizes | None = None, dtype: DType | None = None
) -> Tensor:
    """The same memory under another shape, or as another dtype.

    It never copies, so it fails where the strides don't allow the shape, as after ``transpose``.
    ``reshape`` copies then.

    Args:
        *shape, size: The new shape, as ints or one sequence, with as many elements as the old. One
            size may be -1, to have it worked out.
        dtype: Reads the same bits as this type, and converts nothing. The last size changes if the
            types' widths differ.

    Example:
        >>> torch.arange(6).view(2, -1)
        tensor([[0, 1, 2],
                [3, 4, 5]])
        >>> torch.tensor([1.0]).view(torch.int32)
        tensor([1065353216], dtype=torch.int32)
    """
    if dtype is not None or (len(shape) == 1 and isinstance(shape[0], DType)):
        return reinterpret(input, dtype or shape[0])
    return bind(Reshape(_sizes(shape if size is None else (size,)), False), input)


@public
def reshape(input: Tensor, *sizes: Sizes, shape: Sizes | None = None) -> Tensor:
    """The same elements, in row-major order, under another shape.

    It is a view where the strides allow one, and else a copy.

    Args:
        input: The tensor to reshape.
        *sizes, shape: The new shape, as ints or one sequence, with as many elements as the old. One
            size may be -1, to have it worked out.

    Example:
        >>> torch.arange(6).reshape(-1, 3)
        tensor([[0, 1, 2],
                [3, 4, 5]])
    """
    return bind(Reshape(_sizes(sizes if shape is None else (shape,)), True), input)


def view_as(input: Tensor, other: Tensor) -> Tensor:
    """``Tensor.view`` with the shape of ``other``.

    Args:
        other: A tensor with as many elements.

    Example:
        >>> torch.arange(4).view_as(torch.zeros(2, 2))
        tensor([[0, 1],
                [2, 3]])
    """
    return view(input, other.shape)


def reshape_as(input: Tensor, other: Tensor) -> Tensor:
    """``reshape`` to the shape of ``other``.

    Args:
        other: A tensor with as many elements.

    Example:
        >>> torch.arange(4).reshape_as(torch.zeros(2, 2))
        tensor([[0, 1],
                [2, 3]])
    """
    return reshape(input, other.shape)


@public
def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """Merges a run of dimensions into one: by default, all of them.

    Args:
        input: The tensor to flatten. As with ``reshape``, the result is a view if it can be.
        start_dim: The first dimension to merge.
        end_dim: The last, which is included.

    Example:
        >>> x = torch.zeros(8, 3, 4)
        >>> x.flatten().shape, x.flatten(1).shape
        (torch.Size([96]), torch.Size([8, 12]))
    """
    shape = input._spec.shape
    start, end = wrap_dim(start_dim, len(shape)), wrap_dim(end_dim, len(shape))
    if start > end:
        raise RuntimeError(f"flatten: start_dim {start_dim} cannot come after end_dim {end_dim}")
    if start == end and shape:
        return input
    return reshape(input, (*shape[:start], math.prod(shape[start : end + 1]), *shape[end + 1 :]))


@public
def unflatten(input: Tensor, dim: int, sizes: Sequence[int]) -> Tensor:
    """A view with one dimension split into several.

    Args:
        dim: The dimension to split.
        sizes: The new sizes, whose product is the old one. One may be -1.

    Example:
        >>> torch.zeros(8, 12).unflatten(-1, (3, -1)).shape
        torch.Size([8, 3, 4])
    """
    shape = input._spec.shape
    if not sizes or not shape:
        raise RuntimeError(f"unflatten: can't split shape {list(shape)} into sizes {sizes}")
    dim = wrap_dim(dim, len(shape))
    return view(input, (*shape[:dim], *_complete(_sizes((sizes,)), shape[dim]), *shape[dim + 1 :]))


@public
def unsqueeze(input: Tensor, dim: int) -> Tensor:
    """A view with a new dimension of size 1 at ``dim``.

    Args:
        dim: Where the result has the new dimension. -1 puts it last.

    Example:
        >>> x = torch.tensor([1, 2, 3])
        >>> x.unsqueeze(0).shape, x.unsqueeze(-1).shape
        (torch.Size([1, 3]), torch.Size([3, 1]))
    """
    return bind(Slice((*[WHOLE] * wrap_dim(dim, input._spec.ndim + 1), None)), input)


@public
def squeeze(input: Tensor, *dims: Sizes, dim: Dims = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among ``dim``.

    Name the dimension where you can: a batch of one would lose its first otherwise.

    Args:
        *dims, dim: The dimensions to drop, as ints or one sequence. One whose size is not 1 stays.

    Example:
        >>> x = torch.zeros(1, 3, 1)
        >>> x.squeeze().shape, x.squeeze(-1).shape
        (torch.Size([3]), torch.Size([1, 3]))
    """
    shape = input._spec.shape
    given = int_tuple(dims, "dim") if dims else dim
    chosen = range(len(shape)) if given is None else wrap_dims(given, len(shape))
    key = [0 if size == 1 and d in chosen else WHOLE for d, size in enumerate(shape)]
    return bind(Slice(tuple(key)), input)


@public
def ravel(input: Tensor) -> Tensor:
    """The elements as a contiguous vector; a view, if the input is contiguous."""
    return view(input.contiguous(), -1)


def unshared(view: Tensor) -> Tensor:
    """Makes a view of all of a temporary, which no one else holds, a tensor in its own right."""
    view._view = None
    return view
