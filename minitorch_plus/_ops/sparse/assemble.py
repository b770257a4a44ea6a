"""A sparse tensor from its coordinates and values."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Array, Shape, dtypes
from ..._core.coo_array import CooArray
from ..._core.device import DeviceLike
from ..._core.dtypes import DTypeLike
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.copying import copy
from ..._kernels.reference.sparse import coalesce
from ..arguments import new_shape
from ..creation.from_data import as_tensor
from .values_at import ValuesAt

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Assemble(Op):
    widens = False

    def __init__(self, indices: Array, shape: Shape, coalesced: bool) -> None:
        self.indices, self.shape, self.coalesced = indices, shape, coalesced

    def forward(self, values: Array) -> CooArray:
        return CooArray(self.indices, values, self.shape, self.coalesced or len(values) < 2)

    def backward(self, grad: Tensor) -> Gradients:
        return apply(ValuesAt(self.indices), grad)


@public
def sparse_coo_tensor(
    indices: Any = None,
    values: Any = None,
    size: Sequence[int] | None = None,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    check_invariants: bool | None = None,
    is_coalesced: bool | None = None,
) -> Tensor:
    """A sparse tensor that shares the memory of ``values``. Entries at one place add up.

    Args:
        indices: Coordinates, of shape (sparse dimensions, entries). They are copied.
        values: Of shape (entries, dense dimensions...). Gradients flow back to them.
        size: The shape; by default the smallest that holds the entries. Given alone, it makes a
            tensor of zeros.
        dtype: That of ``values`` by default.
        device: That of ``values`` by default.
        pin_memory: A hint that has no effect without a GPU.
        requires_grad: Whether the result collects gradients.
        check_invariants: A hint that has no effect: the indices are always checked.
        is_coalesced: Declares that the coordinates are sorted and distinct.

    Example:
        >>> torch.sparse_coo_tensor([[0, 1, 0], [1, 0, 1]], [1.0, 2.0, 3.0]).to_dense()
        tensor([[0., 4.],
                [2., 0.]])
    """
    if values is None:
        size = new_shape((indices if size is None else size,))
        indices, values = as_tensor([], dtypes.int64).view(len(size), 0), []
    entries = as_tensor(values, dtype, device)
    entries = entries if entries.ndim else entries.unsqueeze(0)
    coordinates = copy(as_tensor(indices, dtypes.int64, entries._device)._array)
    shape = _checked_shape(coordinates, entries._spec.shape, size)
    if is_coalesced:
        merged = coalesce(CooArray(coordinates, entries._raw, shape, False)).indices
        if merged.shape != coordinates.shape or (merged != coordinates).any():
            raise RuntimeError("is_coalesced is set, but the indices are not sorted and distinct")
    result = apply(Assemble(coordinates, shape, bool(is_coalesced)), entries)
    result._counter = entries._counter  # so that backward notices a write through either
    return result.requires_grad_() if requires_grad else result


def _checked_shape(indices: Array, values_shape: Shape, size: Sequence[int] | None) -> Shape:
    if indices.ndim != 2 or indices.shape[1] != values_shape[0]:
        raise RuntimeError(
            f"indices must be sparse_dim x nnz, with the same nnz as values of shape "
            f"{list(values_shape)}, but got shape {list(indices.shape)}"
        )
    if indices.size and indices.min() < 0:
        raise RuntimeError(f"found negative index {int(indices.min())}")
    needed = (indices.max(1) + 1).tolist() if indices.size else [0] * len(indices)
    shape = (*needed, *values_shape[1:]) if size is None else new_shape((size,))
    if len(shape) < len(needed) or shape[len(needed) :] != values_shape[1:]:
        raise RuntimeError(
            f"size {list(shape)} must be {len(needed)} sparse dimensions followed by the dense "
            f"ones of the values, {list(values_shape[1:])}"
        )
    for dim, (least, length) in enumerate(zip(needed, shape, strict=False)):
        if least > length:
            raise RuntimeError(
                f"size is inconsistent with indices: for dim {dim}, size is {length} but found "
                f"index {least - 1}"
            )
    if math.prod(shape) >= 1 << 63:
        raise RuntimeError(f"the number of elements in shape {list(shape)} overflows 64 bits")
    return shape
