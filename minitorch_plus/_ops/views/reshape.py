"""The same elements, in the same order, under another shape."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core.arrays import MAX_DIMS, Array, Shape
from ...core.dtype import dtype as DType
from ...core.memory_format import contiguous_format
from ...core.strides import restrided
from ...engine.apply import apply_view
from ...engine.op import Gradients
from ...engine.view_op import ViewOp
from ..arguments import (
    Dims,
    Sizes,
    int_tuple,
    new_shape,
    tensor_function,
    wrap_dim,
    wrap_dims,
)
from .reinterpret import reinterpret

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Reshape(ViewOp):
    reuses_gradient = True

    def __init__(self, shape: Shape, dims: Sequence[int | None] | None = None) -> None:
        self.shape, self.dims = shape, dims  # the old dimension of each, if only ones come or go

    def name(self) -> str:
        return "ViewBackward"

    def forward(self, x: Array) -> Array:
        if x.flags.c_contiguous and (self.dims is None or 1 not in x.shape):
            return x.reshape(self.shape)
        if self.dims is not None:
            return with_dims(x, self.dims)
        if 1 not in self.shape:
            return x.reshape(self.shape)
        long, numbers = x.reshape([n for n in self.shape if n != 1]), itertools.count()
        return with_dims(long, [None if n == 1 else next(numbers) for n in self.shape])

    def backward(self, grad: Tensor) -> Gradients:
        return grad.reshape(self.input_shape())

    def fused_backward(self, grad: Array, spare: bool = False) -> Any:
        # Unlike a view, this is still spare for the next node.
        whole = spare and grad.flags.c_contiguous
        return (grad.reshape(self.input_shape()),) if whole else NotImplemented


def with_dims(x: Array, dims: Sequence[int | None]) -> Array:
    """Keeps these dimensions and their strides. A None adds one that steps over the next."""
    shape, strides = _rearranged(x.shape, x.strides, x.itemsize, tuple(dims))
    return restrided(x.reshape(shape), strides)


@functools.lru_cache(maxsize=1024)
def _rearranged(
    sizes: Shape, steps: Shape, reach: int, dims: tuple[int | None, ...]
) -> tuple[Shape, Shape]:
    shape, strides = [], []
    for dim in reversed(dims):
        shape.append(1 if dim is None else sizes[dim])
        strides.append(reach if dim is None else steps[dim])
        reach = shape[-1] * strides[-1]
    return tuple(shape[::-1]), tuple(strides[::-1])


def _resolve(given: tuple[Any, ...], count: int) -> Shape:
    """The shape, with its -1 worked out."""
    if not given:
        raise TypeError("no shape was given; () is that of a 0-d tensor")
    for size in given:
        if type(size) is not int:
            return _complete(int_tuple(given, "shape"), count)
    return _complete(given, count)


@functools.lru_cache(maxsize=1024)
def _complete(shape: Shape, count: int) -> Shape:
    known = math.prod(shape)
    if -1 in shape and known < 0 and shape.count(-1) == 1 and count % known == 0:
        shape, known = tuple([count // -known if n == -1 else n for n in shape]), count
    if known != count or len(shape) > MAX_DIMS or (shape and min(shape) < 0):
        raise RuntimeError(f"shape '{list(shape)}' is invalid for input of size {count}")
    return shape


def _can_view(x: Array, shape: Shape) -> bool:
    """Whether every new dimension falls within a run of old ones that is evenly spaced."""
    boundaries, covered = set(), 1
    for size in reversed(shape):
        covered *= size
        boundaries.add(covered)
    covered, reach = 1, None
    for size, stride in zip(reversed(x.shape), reversed(x.strides), strict=True):
        if size != 1:
            if reach is not None and stride != reach and covered not in boundaries:
                return False
            covered, reach = covered * size, size * stride
    return True


def view(
    input: Tensor, *shape: Any, size: Sizes | None = None, dtype: DType | None = None
) -> Tensor:
    """The same memory under another shape, in which one size may be -1; or as another dtype.

    Example:
        >>> torch.arange(6).view(2, -1).shape
        torch.Size([2, 3])
    """
    if dtype is not None or (len(shape) == 1 and isinstance(shape[0], DType)):
        return reinterpret(input, dtype or shape[0])
    array = input._array if input._data is None else input._data
    wanted = _resolve(shape if size is None else (size,), array.size)
    if not array.flags.c_contiguous and not _can_view(array, wanted):
        raise RuntimeError(
            f"view size is not compatible with input tensor's size and stride: shape "
            f"{list(array.shape)} with strides {input.stride()} can't be seen as {list(wanted)}. "
            "Use .reshape(...) instead."
        )
    return apply_view(Reshape(wanted), input)


@tensor_function
def reshape(input: Tensor, *sizes: Sizes, shape: Sizes | None = None) -> Tensor:
    """Like ``view``, but copies where the strides allow no view."""
    array = input._array
    wanted = _resolve(sizes if shape is None else (shape,), array.size)
    if array.flags.c_contiguous or _can_view(array, wanted):
        return apply_view(Reshape(wanted), input)
    return unshared(apply_view(Reshape(wanted), input.clone(memory_format=contiguous_format)))


def view_as(input: Tensor, other: Tensor) -> Tensor:
    """``view`` with the shape of ``other``."""
    return view(input, other.shape)


def reshape_as(input: Tensor, other: Tensor) -> Tensor:
    """``reshape`` to the shape of ``other``."""
    return reshape(input, other.shape)


@tensor_function
def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """Merges the dimensions from ``start_dim`` to ``end_dim``, both included."""
    shape = input._values.shape
    start, end = wrap_dim(start_dim, len(shape)), wrap_dim(end_dim, len(shape))
    if start > end:
        raise RuntimeError(f"flatten: start_dim {start_dim} cannot come after end_dim {end_dim}")
    if start == end and shape:
        return input
    return reshape(input, (*shape[:start], math.prod(shape[start : end + 1]), *shape[end + 1 :]))


@tensor_function
def unflatten(input: Tensor, dim: int, sizes: Sequence[int]) -> Tensor:
    """Splits one dimension into several, of which one may be -1."""
    shape = input._values.shape
    if not sizes or not shape:
        raise RuntimeError(f"unflatten: can't split shape {list(shape)} into sizes {sizes}")
    dim = wrap_dim(dim, len(shape))
    return view(input, (*shape[:dim], *_resolve((sizes,), shape[dim]), *shape[dim + 1 :]))


@tensor_function
def unsqueeze(input: Tensor, dim: int) -> Tensor:
    """A view with a new dimension of size 1 at ``dim``."""
    shape = input._values.shape
    dim = wrap_dim(dim, len(shape) + 1)
    dims = *range(dim), None, *range(dim, len(shape))
    return apply_view(Reshape(new_shape((*shape[:dim], 1, *shape[dim:])), dims), input)


@tensor_function
def squeeze(input: Tensor, *dims: Sizes, dim: Dims = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among ``dim``."""
    shape = input._values.shape
    given = int_tuple(dims, "dim") if dims else dim
    chosen = range(len(shape)) if given is None else wrap_dims(given, len(shape))
    kept = [d for d, size in enumerate(shape) if size != 1 or d not in chosen]
    return apply_view(Reshape(tuple([shape[d] for d in kept]), kept), input)


@tensor_function
def ravel(input: Tensor) -> Tensor:
    """The elements as a contiguous vector; a view, if the input is contiguous."""
    return view(input.contiguous(), -1)


def unshared(view: Tensor) -> Tensor:
    """Makes a view of all of a temporary, which no one else holds, a tensor in its own right."""
    view._view = None
    return view
