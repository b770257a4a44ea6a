"""Adds up rows by index: the transpose of a look-up."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Spec
from ..._dispatch import Batch, Gradients, OpNode, Primitive, Tensor, bind, linear_in
from ..._kernels.reference.copying import contiguous, fill_zeros
from ..._kernels.reference.embedding import sum_rows
from ..._kernels.reference.indexing import check_bounds
from ..creation.ranges import arange
from ..indexing.index_select import IndexSelect


class SumRows(Primitive):
    """From ``(*, features)`` rows and ``(*)`` indices to ``(count, features)``.

    The row at ``padding_idx`` stays zero.
    """

    count: int
    padding_idx: int | None = None
    saves = (1,)
    widens = False
    launches_once = True
    jvp = linear_in(0)

    def infer(self, rows: Spec, indices: Spec) -> Spec:
        return rows.like((self.count, rows.shape[-1]))

    def forward(self, rows: Array, indices: Array) -> Array:
        rows = rows.reshape(indices.size, rows.shape[-1])
        if type(indices) is not np.ndarray:  # on a GPU, a bad index may not have raised yet
            indices = check_bounds(indices, self.count, 0)
        table = sum_rows(rows, contiguous(indices).reshape(-1), self.count, None, None)
        if self.padding_idx is not None:
            fill_zeros(table[self.padding_idx])
        return table

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        indices = node.input(1)
        rows = bind(IndexSelect(0, False), grad, indices)
        if self.padding_idx is None:
            return rows
        return rows.masked_fill((indices == self.padding_idx).unsqueeze(-1), 0)

    def batch(self, batch: Batch) -> Tensor:
        rows, indices = batch.wholes()
        if self.padding_idx is not None:
            rows = rows.masked_fill((indices == self.padding_idx).unsqueeze(-1), 0)
        starts = arange(batch.size, device=rows.device).view(-1, *[1] * (indices.ndim - 1))
        return bind(SumRows(batch.size * self.count), rows, indices + starts * self.count)


def occurrences(indices: Tensor, count: int) -> Tensor:
    """``bincount`` with a length that doesn't depend on the values."""
    return indices.new_zeros(count).index_put_((indices,), indices.new_ones(()), accumulate=True)
