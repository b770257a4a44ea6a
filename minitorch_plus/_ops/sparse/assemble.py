"""A sparse tensor from its coordinates and values."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..._core import Array, CooArray, Shape, Spec, dtypes
from ..._core.device import DeviceLike
from ..._core.dtype import dtype as DType
from ..._core.dtypes import DTypeLike
from ..._core.layout import layout as Layout, sparse_coo
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public
from ..._kernels.reference.sparse import is_strictly_ascending, sort_order
from ..arguments import new_shape
from ..copying.copy import row_major_copy
from ..creation.from_data import as_tensor
from .invariants import is_strict
from .values_at import ValuesAt


class Assemble(Primitive):
    """The result shares both operands' memory.

    Coordinates that a user gave are ``checked``, and ``coalesced`` is then only their word for
    it. If that is false, a ``strict`` check raises.
    """

    shape: Shape
    coalesced: bool
    checked: bool = False
    strict: bool = False
    layout: Layout = sparse_coo
    index_dtype: DType = dtypes.int64
    saves = (0,)
    widens = False

    def infer(self, indices: Spec, values: Spec) -> Spec:
        shape, count = self.shape, indices.shape[0]
        if len(shape) < count or shape[count:] != values.shape[1:]:
            raise RuntimeError(
                f"size {list(shape)} must be {count} sparse dimensions followed by the dense "
                f"ones of the values, {list(values.shape[1:])}"
            )
        if math.prod(shape) >= 1 << 63:
            raise RuntimeError(f"the number of elements in shape {list(shape)} overflows 64 bits")
        return values.like(shape).stored_as(self.layout)

    def forward(self, indices: Array, values: Array) -> CooArray:
        coalesced = self.coalesced or len(values) < 2
        if self.checked and len(values):
            self._check(indices)
            coalesced = coalesced and self._is_in_order(indices)
        return CooArray(indices, values, self.shape, coalesced).replaced(
            declared=self.coalesced, layout=self.layout, index_dtype=self.index_dtype
        )

    def _check(self, indices: Array) -> None:
        if indices.size and indices.min() < 0:
            raise RuntimeError(f"found negative index {int(indices.min())}")
        for dim, largest in enumerate(indices.max(1).tolist()):
            if largest >= self.shape[dim]:
                raise RuntimeError(
                    f"size is inconsistent with indices: for dim {dim}, size is {self.shape[dim]} "
                    f"but found index {largest}"
                )

    def _is_in_order(self, indices: Array) -> bool:
        in_order = is_strictly_ascending(indices[sort_order(len(indices), self.layout)])
        if self.strict and not in_order:
            tensor = "a coalesced tensor" if self.layout is sparse_coo else self.layout
            raise RuntimeError(f"the indices of {tensor} must be sorted and distinct")
        return in_order

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return None, bind(ValuesAt(False), grad, node.input(0))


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
        check_invariants: Whether to refuse a false ``is_coalesced``. The range of the indices is
            always checked.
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
    coordinates = row_major_copy(as_tensor(indices, dtypes.int64, entries._device))
    if coordinates.ndim != 2 or coordinates.shape[1] != len(entries):
        raise RuntimeError(
            f"indices must be sparse_dim x nnz, with the same nnz as values of shape "
            f"{list(entries.shape)}, but got shape {list(coordinates.shape)}"
        )
    if size is None:
        largest = coordinates.amax(1).tolist() if len(entries) else [-1] * len(coordinates)
        size = (*[max(index + 1, 0) for index in largest], *entries.shape[1:])
    op = Assemble(new_shape((size,)), bool(is_coalesced), True, is_strict(check_invariants))
    result = bind(op, coordinates, entries)
    result._counter = entries._counter  # so that backward notices a write through either
    return result.requires_grad_() if requires_grad else result
