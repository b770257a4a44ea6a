"""Views that pick part of a tensor by integers and slices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import Array
from ...core.dtype import INTEGER
from ...core.thread_state import state
from ...engine.apply import apply_view
from ...engine.lazy_gradient import LazyGradient
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ...engine.view import ONE_OF_SEVERAL
from ...engine.view_op import ViewOp
from ...kernels.reference.elementwise import map_into
from ..arguments import (
    Sizes,
    as_int,
    int_tuple,
    tensor_function,
    wrap_dim,
)
from .reshape import with_dims

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Slice(ViewOp):
    """The key is NumPy's, and ends in an Ellipsis so that even one element comes as a view."""

    def __init__(self, key: tuple[Any, ...], frozen: str | None = None) -> None:
        self.key, self.frozen = key, frozen

    def forward(self, x: Array) -> Array:
        key = self.key
        if type(x) is not np.ndarray:  # CuPy takes no bound beyond 64 bits
            key = tuple([_within_int64(k) if type(k) is slice else k for k in key])
        if None not in key:
            return x[key]
        # NumPy would give a new axis stride 0.
        old = iter(range(x.ndim))
        dims = [None if item is None else next(old) for item in key if item is not ...]
        return with_dims(x, (*dims, *old))[tuple([slice(None) if k is None else k for k in key])]

    def backward(self, grad: Tensor) -> Gradients:
        key = self.key
        if state.grad_enabled:
            whole = grad.new_zeros(self.input_shape())
            apply_view(Slice(key), whole).copy_(grad)
            return whole
        values = grad._values

        def add_to(total: Array) -> None:
            part = total[key]
            map_into(part, np.add, (part, values), ("add",))

        return LazyGradient(add_to, grad._device)


def _within_int64(part: slice) -> slice:
    bounds = part.start, part.stop, part.step
    return slice(*[n and max(-(1 << 62), min(n, 1 << 62)) for n in bounds])


def along(input: Tensor, dim: int, index: int | slice, frozen: str | None = None) -> Tensor:
    """``input[:, :, index]``, with ``dim`` colons. Nothing is checked."""
    return apply_view(Slice((*[slice(None)] * dim, index, ...), frozen), input)


def _dim_and_size(input: Tensor, dim: int, name: str) -> tuple[int, int]:
    shape = input._values.shape
    if not shape:
        error = IndexError if name in ("select", "unbind") else RuntimeError
        raise error(f"{name}() cannot be applied to a 0-dim tensor")
    dim = wrap_dim(dim, len(shape))
    return dim, shape[dim]


@tensor_function
def select(input: Tensor, dim: int, index: int) -> Tensor:
    """The view at one position of ``dim``, without that dimension."""
    (dim, size), index = _dim_and_size(input, dim, "select"), as_int(index, "index")
    if not -size <= index < size:
        raise IndexError(f"index {index} is out of bounds for dimension {dim} with size {size}")
    return along(input, dim, index)


@tensor_function
def narrow(input: Tensor, dim: int, start: int | Tensor, length: int) -> Tensor:
    """The view of ``length`` positions of ``dim``, from ``start``."""
    dim, size = _dim_and_size(input, dim, "narrow")
    if is_tensor(start) and (start.ndim or start._dtype._category != INTEGER):
        raise RuntimeError(f"start must be a 0-dim integral Tensor, not {start!r}")
    first, length = as_int(start, "start"), as_int(length, "length")
    if length >= 0 and not -size <= first <= size:
        raise IndexError(f"start out of range (expected [{-size}, {size}], but got {first})")
    first += size if first < 0 else 0
    if length < 0 or first + length > size:
        raise RuntimeError(f"start ({first}) + length ({length}) must lie within the size {size}")
    return along(input, dim, slice(first, first + length))


@tensor_function
def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """A view for each position of ``dim``."""
    dim, size = _dim_and_size(input, dim, "unbind")
    return tuple([along(input, dim, index, ONE_OF_SEVERAL) for index in range(size)])


@tensor_function
def split_with_sizes(input: Tensor, split_sizes: Sequence[int], dim: int = 0) -> tuple[Tensor, ...]:
    """Consecutive views of the given lengths, which must cover ``dim``."""
    (dim, size), lengths = _dim_and_size(input, dim, "split"), int_tuple((split_sizes,))
    if sum(lengths) != size or min(lengths, default=0) < 0:
        raise RuntimeError(
            f"split sizes {list(lengths)} must be non-negative and sum exactly to {size}, "
            f"the size of dimension {dim}"
        )
    return _consecutive(input, dim, lengths)


def _consecutive(input: Tensor, dim: int, lengths: Sequence[int]) -> tuple[Tensor, ...]:
    parts, start, colons = [], 0, (slice(None),) * dim
    for length in lengths:
        key = *colons, slice(start, start := start + length), ...
        parts.append(apply_view(Slice(key, ONE_OF_SEVERAL), input))
    return tuple(parts)


@tensor_function
def split(tensor: Tensor, split_size_or_sections: Sizes, dim: int = 0) -> tuple[Tensor, ...]:
    """Consecutive views of one length (the last may be shorter), or of a list of lengths."""
    if type(split_size_or_sections) is not int and isinstance(split_size_or_sections, Sequence):
        return split_with_sizes(tensor, split_size_or_sections, dim)
    (dim, size), length = _dim_and_size(tensor, dim, "split"), as_int(split_size_or_sections)
    if length < 0 or (length == 0 and size):
        raise RuntimeError(f"split size must be positive for a size of {size}, not {length}")
    whole, rest = divmod(size, length or 1)
    return _consecutive(tensor, dim, [length] * whole + [rest] * (rest > 0 or not size))


def split_method(input: Tensor, split_size: Sizes, dim: int = 0) -> tuple[Tensor, ...]:
    """Consecutive views of one length (the last may be shorter), or of a list of lengths."""
    return split(input, split_size, dim)


@tensor_function
def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """At most ``chunks`` consecutive views of equal length; the last may be shorter."""
    size = _dim_and_size(input, dim, "chunk")[1]
    if chunks <= 0:
        raise RuntimeError(f"chunk expects `chunks` to be greater than 0, got: {chunks}")
    return split(input, -(-size // chunks) if size else [0] * chunks, dim)
