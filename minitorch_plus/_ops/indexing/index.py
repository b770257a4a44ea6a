"""Picks elements by tensors of indices or by masks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core import Array, Shape, dtypes, state
from ..._core.arrays import quiet
from ..._core.device import CPU
from ..._core.strides import broadcast_shape
from ..._dispatch import Gradients, LazyGradient
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.indexing import check_bounds
from ..._kernels.reference.scatter import add_at
from ..arguments import (
    require_tensor,
)
from .index_select import IndexSelect

if TYPE_CHECKING:
    from ..._tensor import Tensor


# An entry for each dimension, from the first: None takes all of it. A mask covers several.
Indices: TypeAlias = "Sequence[Tensor | None]"


class Index(Op):
    widens = False

    def __init__(self, count: int) -> None:
        self.saves = range(1, count + 1)

    def forward(self, x: Array, *indices: Array) -> Array:
        return x[array_key(x.shape, indices, keep_mask=True)]

    def backward(self, grad: Tensor) -> Gradients:
        shape = self.input_shape()
        if state.grad_enabled:
            indices = [self.input(i) for i in self.saves]
            return grad.new_zeros(shape).index_put_(indices, grad, accumulate=True)
        key, values = array_key(shape, [self.input_array(i) for i in self.saves]), grad._raw
        return LazyGradient(lambda total: quiet().run(add_at, total._data, key, values))


def index(input: Tensor, indices: Indices) -> Tensor:
    """``input[indices]``."""
    check_index_types(indices)
    if input._device is not CPU:
        indices = beside(input, indices)
    used = [(dim, item) for dim, item in enumerate(indices) if item is not None]
    if len(used) == 1 and used[0][1]._dtype.is_signed and used[0][0] < input._spec.ndim:
        return apply(IndexSelect(used[0][0], True), input, used[0][1])
    return apply(Index(len(indices)), input, *indices)


def beside(input: Tensor, indices: Indices) -> Indices:
    """The indices on the input's device: a tensor on a GPU may be indexed from the CPU."""
    return [i.to(input._device) if i is not None and i._device is CPU else i for i in indices]


def check_index_types(indices: Indices) -> None:
    """Raises unless each index is a tensor of integers or a mask, or None."""
    if not isinstance(indices, tuple | list):
        raise TypeError(f"indices must be a tuple of Tensors, not {type(indices).__name__}")
    allowed = (dtypes.int64, dtypes.int32, dtypes.bool_, dtypes.uint8)
    for item in indices:
        if item is not None:
            require_tensor(item, "index", "indices")
            if item._dtype not in allowed:
                raise IndexError(
                    f"tensors used as indices must be long, int, byte or bool, not {item.dtype}"
                )


def array_key(shape: Shape, indices: Sequence[Array], keep_mask: bool = False) -> tuple[Any, ...]:
    """NumPy's key for these indices, once they are known to be in range and to broadcast.

    Masks become coordinates; with ``keep_mask``, one that stands alone does not, which is faster.
    """
    key: list[Any] = []
    for item in indices:
        dim = len(key)
        if item is not None and item.dtype.kind in "bu":
            if item.shape != shape[dim : dim + item.ndim]:
                raise IndexError(
                    f"The shape of the mask {list(item.shape)} does not match the shape of the "
                    f"indexed tensor {list(shape)} at index {dim}"
                )
            if len(indices) == 1 and (keep_mask or not item.ndim):
                return (*key, item.astype(bool, copy=False))
            key += item.nonzero()
        elif dim >= len(shape):
            raise IndexError(f"too many indices for tensor of dimension {len(shape)}")
        elif item is None:
            key.append(slice(None))
        else:
            key.append(check_bounds(item, shape[dim], dim, from_end=True))
    shapes = [item.shape for item in key if type(item) is not slice]
    try:
        broadcast_shape(*shapes)
    except RuntimeError:
        raise IndexError(
            "shape mismatch: indexing tensors could not be broadcast together with shapes "
            + ", ".join(str(list(s)) for s in shapes)
        ) from None
    return tuple(key)
