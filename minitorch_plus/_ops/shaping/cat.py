"""Joins tensors end to end."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Array, Shape
from ..._core.arrays import namespace
from ..._core.promotion import promote_types
from ..._core.tensor_data import TensorData
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.allocation import empty, empty_like
from ..._kernels.buffer_pool import SMALLEST
from ..._kernels.reference.copying import copy_into
from ..arguments import (
    as_int,
    require_tensor,
    wrap_dim,
)
from ..forms import deliver
from ..indexing.checks import require_apart
from ..spatial import is_channels_last

if TYPE_CHECKING:
    from ..._tensor import Tensor

FEW = 8  # tensors, whose shapes are worth remembering


class Cat(Op):
    widens = False

    def __init__(self, dim: int, lengths: Shape, channels_last: bool) -> None:
        self.dim, self.lengths, self.follows_strides = dim, lengths, channels_last

    def forward(self, *parts: Array) -> Array:
        first, dim = parts[0], self.dim
        if first.nbytes * len(parts) < 2 * SMALLEST and first.flags.c_contiguous:
            return namespace(first).concatenate(parts, dim)
        shape = (*first.shape[:dim], sum(self.lengths), *first.shape[dim + 1 :])
        order = (0, *range(2, first.ndim), 1) if _is_channels_last(first) else None
        joined, start = empty(shape, first.dtype, namespace(first), order), 0
        for part, length in zip(parts, self.lengths, strict=True):
            copy_into(joined[(*[slice(None)] * dim, slice(start, start + length))], part)
            start += length
        return joined

    def backward(self, grad: Tensor) -> Gradients:
        return grad.split(self.lengths, self.dim)

    def fused_backward(self, grad: Array) -> Any:
        if not _is_channels_last(grad):
            return NotImplemented
        # Views would end a hidden layout; these copies keep it.
        ends = list(itertools.accumulate(self.lengths))
        parts = namespace(grad).split(grad, ends[:-1], self.dim)
        return [copy_into(empty_like(x), x) if self.needs(i) else None for i, x in enumerate(parts)]


def _is_channels_last(x: Array) -> bool:
    if x is None or x.ndim not in (4, 5) or x.flags.c_contiguous:
        return False
    return bool(x.transpose(0, *range(2, x.ndim), 1).flags.c_contiguous)


def tensor_list(tensors: Sequence[Tensor], name: str) -> Sequence[Tensor]:
    """The argument, once it is known to be a non-empty list or tuple of tensors."""
    if not isinstance(tensors, (list, tuple)):
        raise TypeError(f"{name}() takes a list of Tensors, not {type(tensors).__name__}")
    if not tensors:
        error = ValueError if name == "cat" else RuntimeError
        raise error(f"{name}(): expected a non-empty list of Tensors")
    for item in tensors:
        if not isinstance(item, TensorData):
            require_tensor(item, name, "tensors")
    return tensors


@public
def cat(
    tensors: Sequence[Tensor], dim: int = 0, *, axis: int | None = None, out: Tensor | None = None
) -> Tensor:
    """Joins tensors along ``dim`` (or ``axis``). Their other sizes must agree.

    Example:
        >>> torch.cat([torch.zeros(2), torch.ones(1)])
        tensor([0., 0., 1.])
    """
    kind, mixed, shapes = tensor_list(tensors, "cat")[0]._dtype, False, []
    for tensor in tensors:
        if tensor._dtype is not kind:
            kind, mixed = promote_types(kind, tensor._dtype), True
        shapes.append(tensor._spec.shape)
    parts = tensors
    if (0,) in shapes and set(shapes) != {(0,)}:  # it may stand beside any shape
        parts = [part for part, shape in zip(tensors, shapes, strict=True) if shape != (0,)]
        shapes = [shape for shape in shapes if shape != (0,)]
    dim = dim if axis is None else axis
    lengths = _lengths if len(shapes) <= FEW else _lengths.__wrapped__
    dim, sizes = lengths(dim if type(dim) is int else as_int(dim, "dim"), *shapes)
    if mixed:
        parts = [part.to(kind) for part in parts]
    if out is not None:
        require_apart(out, *tensors)
    channels_last = (
        not parts[0]._spec.c_contiguous
        and _is_channels_last(parts[0]._data)
        and all(map(is_channels_last, parts))
    )
    return deliver(apply(Cat(dim, sizes, channels_last), *parts), out)


@functools.lru_cache(maxsize=2048)
def _lengths(dim: int, *shapes: Shape) -> tuple[int, Shape]:
    """The dimension, counted from the front, and each shape's size along it."""
    first = shapes[0]
    dim = wrap_dim(dim, len(first))
    before, after = first[:dim], first[dim + 1 :]
    for number, shape in enumerate(shapes):
        if not shape:
            raise RuntimeError(f"zero-dimensional tensor (at position {number}) cannot be joined")
        if len(shape) != len(first) or shape[:dim] != before or shape[dim + 1 :] != after:
            raise RuntimeError(
                f"Sizes of tensors must match except in dimension {dim}: got {list(first)}, "
                f"and {list(shape)} for tensor number {number}"
            )
    return dim, tuple([shape[dim] for shape in shapes])


@public
def stack(
    tensors: Sequence[Tensor], dim: int = 0, *, axis: int | None = None, out: Tensor | None = None
) -> Tensor:
    """Joins tensors of one shape along a new dimension ``dim`` (or ``axis``)."""
    first = tensor_list(tensors, "stack")[0]._spec.shape
    for number, part in enumerate(tensors):
        if part._spec.shape != first:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(first)} at entry 0 "
                f"and {list(part.shape)} at entry {number}"
            )
    dim = wrap_dim(dim if axis is None else axis, len(first) + 1)
    return cat([part.unsqueeze(dim) for part in tensors], dim, out=out)
