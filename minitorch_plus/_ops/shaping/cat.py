"""Joins tensors end to end."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core.arrays import Array, namespace
from ...core.promotion import promote_types
from ...core.strides import (
    memory_order,
)
from ...engine.apply import apply
from ...engine.op import Gradients, Op
from ...kernels.allocation import empty, empty_like
from ...kernels.buffer_pool import SMALLEST
from ...kernels.reference.copying import copy_into
from ..arguments import (
    require_tensor,
    wrap_dim,
)
from ..forms import deliver
from ..indexing.checks import require_apart
from ..spatial import is_channels_last

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Cat(Op):
    widens = False

    def __init__(self, dim: int, channels_last: bool) -> None:
        self.dim, self.follows_strides = dim, channels_last

    def forward(self, *parts: Array) -> Array:
        first, dim = parts[0], self.dim
        self.lengths = [part.shape[dim] for part in parts]
        if first.nbytes * len(parts) < SMALLEST and first.flags.c_contiguous:
            return namespace(first).concatenate(parts, dim)
        shape = (*first.shape[:dim], sum(self.lengths), *first.shape[dim + 1 :])
        order = memory_order(first) if _is_channels_last(first) else None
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
        require_tensor(item, name, "tensors")
    return tensors


def cat(
    tensors: Sequence[Tensor], dim: int = 0, *, axis: int | None = None, out: Tensor | None = None
) -> Tensor:
    """Joins tensors along ``dim`` (or ``axis``). Their other sizes must agree.

    Example:
        >>> torch.cat([torch.zeros(2), torch.ones(1)])
        tensor([0., 0., 1.])
    """
    kind, parts, shapes = tensor_list(tensors, "cat")[0]._dtype, [], []
    for tensor in tensors:
        if tensor._dtype is not kind:
            kind = promote_types(kind, tensor._dtype)
        if (shape := tensor._values.shape) != (0,):  # which may stand beside any shape
            parts.append(tensor)
            shapes.append(shape)
    if not parts:
        parts, shapes = list(tensors), [(0,)] * len(tensors)
    first = shapes[0]
    dim = wrap_dim(dim if axis is None else axis, len(first))
    before, after = first[:dim], first[dim + 1 :]
    for number, shape in enumerate(shapes):
        if not shape:
            raise RuntimeError(f"zero-dimensional tensor (at position {number}) cannot be joined")
        if len(shape) != len(first) or shape[:dim] != before or shape[dim + 1 :] != after:
            raise RuntimeError(
                f"Sizes of tensors must match except in dimension {dim}: got {list(first)}, "
                f"and {list(shape)} for tensor number {number}"
            )
        if parts[number]._dtype is not kind:
            parts[number] = parts[number].to(kind)
    if out is not None:
        require_apart(out, *tensors)
    op = Cat(dim, _is_channels_last(parts[0]._data) and all(map(is_channels_last, parts)))
    return deliver(apply(op, *parts), out)


def stack(
    tensors: Sequence[Tensor], dim: int = 0, *, axis: int | None = None, out: Tensor | None = None
) -> Tensor:
    """Joins tensors of one shape along a new dimension ``dim`` (or ``axis``)."""
    first = tensor_list(tensors, "stack")[0]._values.shape
    for number, part in enumerate(tensors):
        if part._values.shape != first:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(first)} at entry 0 "
                f"and {list(part.shape)} at entry {number}"
            )
    dim = wrap_dim(dim if axis is None else axis, len(first) + 1)
    return cat([part.unsqueeze(dim) for part in tensors], dim, out=out)
