"""Views. A graph has no memory, so each is a function of its operand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Spec
from ..._core.dtypes import int64
from ..._dispatch import Tensor, bind
from ..._ops.arguments import as_int, wrap_dim
from ..._ops.views import slice as slicing
from ..._ops.views.diagonal import Diagonal
from ..._ops.views.expand import Expand
from ..._ops.views.narrow import Narrow
from ..._ops.views.permute import Permute
from ..._ops.views.reshape import Reshape, _complete
from ..._ops.views.subscripted import WHOLE, Slice, check_step
from ..._ops.views.unfold import Unfold
from .._graph.value import Value
from .._sizes.symbol import Symbol, same
from .tables import infers, rewrites, translates

END = (1 << 63) - 1


def same_shape(a: Sequence[Any], b: Sequence[Any]) -> bool:
    return len(a) == len(b) and all(map(same, a, b))


@infers(Reshape)
def _reshaped(op: Reshape, x: Spec) -> Any:
    """Strides can't be worked out from the hints of sizes that only the values tell."""
    if any(map(_is_value, (*x.shape, *op.shape))):
        return x.like(_complete(op.shape, x.size))
    return op.infer(x)


@translates(Reshape)
def _reshape(op: Reshape, y: Spec, x: Value) -> Value:
    return x if same_shape(x.shape, y.shape) else x.reshape(y.shape)


@translates(Permute)
def _permute(op: Permute, y: Spec, x: Value) -> Value:
    return x.permute(op.order)


@translates(Expand)
def _expand(op: Expand, y: Spec, x: Value) -> Value:
    return x if same_shape(x.shape, y.shape) else x.expand(y.shape)


def select(x: Value, axis: int, index: Any) -> Value:
    return x.op("Gather", x.graph.scalar(index, int64), axis=axis)


@translates(Narrow)
def _narrow(op: Narrow, y: Spec, x: Value, start: Any) -> Value:
    if op.length is None:
        return select(x, op.dim, start)
    return x.slice(op.dim, start, start + op.length)


def _spelled_out(key: tuple[Any, ...], ndim: int) -> list[Any]:
    """The key, with an item for every dimension."""
    spare = ndim - sum(item is not None and item is not ... for item in key)
    if spare < 0:
        raise IndexError(f"too many indices for tensor of dimension {ndim}")
    at = next((at for at, item in enumerate(key) if item is ...), len(key))
    return [*key[:at], *[WHOLE] * spare, *[item for item in key[at:] if item is not ...]]


def _is_value(number: object) -> bool:
    return isinstance(number, Symbol) and number.expression.reads_values


def _position(bound: Any, size: Any) -> Any:
    if _is_value(bound):  # of either sign
        return max(min(bound, size) + size * min(max(-bound, 0), 1), 0)
    return max(size + bound, 0) if bound < 0 else min(bound, size)


@infers(Slice)
def _sliced(op: Slice, x: Spec) -> Spec:
    shape, strides, dims = list[Any](), list[Any](), iter(zip(x.shape, x.strides, strict=True))
    for item in _spelled_out(op.key, x.ndim):
        size, stride = (1, x.itemsize) if item is None else next(dims)
        if item is None or type(item) is tuple:
            start, stop, step = item or WHOLE
            check_step((start, stop, step))
            first = 0 if start is None else _position(start, size)
            last, step = size if stop is None else _position(stop, size), step or 1
            shape.append((max(last - first, 0) + step - 1) // step)
            strides.append(stride * step)
        elif not (_is_value(item) or -size <= item < size):
            raise IndexError(f"index {item} is out of bounds for a dimension with size {size}")
    return x.viewed(shape, strides)


@translates(Slice)
def _slice(op: Slice, y: Spec, x: Value) -> Value:
    key = _spelled_out(op.key, x.ndim)
    items = list(enumerate(item for item in key if item is not None))
    ranges = [
        (0 if item[0] is None else item[0], END if item[1] is None else item[1], axis, item[2] or 1)
        for axis, item in items
        if type(item) is tuple and any(bound is not None for bound in item)
    ]
    if ranges:
        x = x.op("Slice", *zip(*ranges, strict=True))
    for axis, item in reversed(items):
        x = x if type(item) is tuple else select(x, axis, item)
    kept = [item for item in key if item is None or type(item) is tuple]
    return x.unsqueeze(*[axis for axis, item in enumerate(kept) if item is None])


@translates(Diagonal)
def _diagonal(op: Diagonal, y: Spec, x: Value) -> Value:
    others = [dim for dim in range(x.ndim) if dim not in (op.rows, op.columns)]
    rows, columns = x.shape[op.rows], x.shape[op.columns]
    flat = x.permute([*others, op.rows, op.columns]).reshape([*y.shape[:-1], rows * columns])
    start = op.offset if op.offset >= 0 else -op.offset * columns
    return flat.slice(-1, start, start + y.shape[-1] * (columns + 1), columns + 1)


@translates(Unfold)
def _unfold(op: Unfold, y: Spec, x: Value) -> Value:
    if not x.ndim:
        return x.expand(y.shape)
    places = x.graph.range(y.shape[op.dim]).unsqueeze(1) * op.step + x.graph.range(op.size)
    return x.op("Gather", places, axis=op.dim).moved(op.dim + 1, -1, y.ndim)


@rewrites(slicing.split)
def _split(tensor: Tensor, split_size_or_sections: Any, dim: int = 0) -> Any:
    """Only the number of parts is fixed, and not whether the last is a short one."""
    length, size = split_size_or_sections, tensor.size(dim)
    if not isinstance(length, int) or not (isinstance(size, Symbol) or isinstance(length, Symbol)):
        return NotImplemented
    starts = [at * length for at in range((size + length - 1) // length)]
    lengths = [length] * (len(starts) - 1) + [size - starts[-1]]
    return slicing.split_with_sizes(tensor, lengths, dim)


@rewrites(slicing.narrow)
def _narrow_from_value(input: Tensor, dim: int, start: Any, length: int) -> Any:
    """The runtime checks a start that only the values tell."""
    start = as_int(start, "start")
    if not _is_value(start):
        return NotImplemented
    first = _position(start, input.size(dim))
    return bind(Narrow(wrap_dim(dim, input.ndim), as_int(length)), input, first)


@rewrites(slicing.select)
def _select_at_value(input: Tensor, dim: int, index: Any) -> Any:
    index = as_int(index, "index")
    if not _is_value(index):
        return NotImplemented
    return bind(Narrow(wrap_dim(dim, input.ndim), None), input, index)
