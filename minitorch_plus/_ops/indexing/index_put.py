"""Writes elements picked by tensors of indices or by masks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply_in_place
from ..._kernels.reference.scatter import add_at
from ..arguments import require_tensor
from .index import Indices, array_key, beside, check_index_types, index

if TYPE_CHECKING:
    from ..._tensor import Tensor


class IndexPut(Op):
    widens = False

    def __init__(self, count: int, accumulate: bool) -> None:
        self.saves = range(2, count + 2)
        self.accumulate = accumulate

    def forward_into(self, out: Array, old: Array, values: Array, *indices: Array) -> None:
        key = array_key(out.shape, indices, keep_mask=not self.accumulate)
        while values.ndim and values.shape[0] == 1:
            values = values[0, ...]
        try:
            if self.accumulate:
                add_at(out, key, values)
            else:
                out[key] = values
        except ValueError:
            raise RuntimeError(
                f"shape mismatch: value tensor of shape {list(values.shape)} cannot be broadcast "
                f"to indexing result of shape {list(out[key].shape)}"
            ) from None

    def backward(self, grad: Tensor) -> Gradients:
        indices = [self.input(i) for i in self.saves]
        rest, picked = grad, None
        if self.needs(0) and not self.accumulate:
            rest = index_put(grad, indices, grad.new_zeros(()))
        if self.needs(1):
            picked = index(grad, indices)
            picked = picked[(None,) * (len(self.input_shape(1)) - picked.ndim)]
        return rest, picked


@public
def index_put_(input: Tensor, indices: Indices, values: Tensor, accumulate: bool = False) -> Tensor:
    """``input[indices] = values``; with ``accumulate`` it adds, for each repeat of an index."""
    check_index_types(indices)
    require_tensor(values, "index_put_", "values")
    if values._dtype is not input._dtype and values._spec.ndim:
        raise RuntimeError(
            f"Index put requires the source and destination dtypes match, got {input.dtype} "
            f"for the destination and {values.dtype} for the source"
        )
    if input.is_cuda:
        indices = beside(input, indices)
    op = IndexPut(len(indices), accumulate)
    return apply_in_place(op, input, values.to(input._dtype), *indices)


@public
def index_put(input: Tensor, indices: Indices, values: Tensor, accumulate: bool = False) -> Tensor:
    """Like ``index_put_``, on a copy."""
    return index_put_(input.clone(), indices, values, accumulate)
