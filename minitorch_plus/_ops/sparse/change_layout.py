"""From one sparse layout to another."""

from __future__ import annotations

from ..._core import CooArray, Spec
from ..._core.dtypes import int64
from ..._core.layout import layout as Layout, sparse_coo
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, is_sparse
from ..._kernels.reference import sparse
from ..._kernels.reference.copying import copy


class ChangeLayout(Primitive):
    layout: Layout

    def infer(self, x: Spec) -> Spec:
        return x.stored_as(self.layout)

    def forward_sparse(self, x: CooArray) -> CooArray:
        result = sparse.with_layout(x, self.layout)
        if self.layout is sparse_coo:
            result = result.replaced(index_dtype=int64)
        return result.with_values(copy(x.values)) if result.values is x.values else result

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.to_sparse(layout=node.input_spec().layout) if is_sparse(grad) else grad
