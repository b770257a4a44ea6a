"""Looks rows up, scales them and adds them up by index, without making the rows."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core import Array, Spec
from ..._dispatch import ALL, Gradients, OpNode, Primitive, Tensor, bind, decomposed
from ..._kernels.reference.embedding import sum_rows
from ..._kernels.reference.indexing import check_bounds
from .row_products import RowProducts
from .sum_rows import SumRows


class SumPickedRows(Primitive):
    """``result[indices[i]] += scales[i] * table[picks[i]]``, for reals. Scales may be None."""

    count: int
    saves = ALL
    widens = False
    jvp = batch = decomposed

    def infer(self, table: Spec, picks: Spec, indices: Spec, scales: Spec | None) -> Spec:
        return table.like((self.count, table.shape[1]))

    def forward(self, table: Array, picks: Array, indices: Array, scales: Array | None) -> Array:
        picks, indices = check_bounds(picks, len(table), 0), check_bounds(indices, self.count, 0)
        return sum_rows(table, indices, self.count, picks, scales)

    def decompose(
        self, table: Tensor, picks: Tensor, indices: Tensor, scales: Tensor | None
    ) -> Tensor:
        rows = table.index_select(0, picks)
        return bind(
            SumRows(self.count), rows if scales is None else rows * scales[:, None], indices
        )

    def saved_inputs(self, wanted: Sequence[object]) -> range:
        return range(0 if wanted[3] else 1, 4)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        picks, indices, to_table, to_scales = node.input(1), node.input(2), None, None
        if node.needs(0):
            back = SumPickedRows(node.input_shape()[0])
            to_table = bind(back, grad, indices, picks, node.input(3))
        if node.needs(3):
            to_scales = bind(RowProducts(), node.input(0), picks, grad, indices)
        return to_table, None, None, to_scales
