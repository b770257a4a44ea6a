"""Picks elements by tensors of indices or by masks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import CPU, Array, Spec
from ..._dispatch import (
    ALL,
    Batch,
    Gradients,
    Kernel,
    LazyGradient,
    OpNode,
    Primitive,
    Tensor,
    bind,
    linear_in,
)
from ..._kernels.reference.scatter import read_at
from .index_put import IndexPut
from .index_select import IndexSelect
from .keys import Indices, array_key, beside, check_index_types, names_few_elements, picked_shape
from .mapped_keys import batch_key, swapped


class Index(Primitive):
    saves = ALL
    widens = False
    jvp = linear_in(0)

    def infer(self, x: Spec, *indices: Spec | None) -> Spec:
        return x.like(picked_shape(x.shape, indices))

    def kernel(self, x: Spec, *indices: Spec | None) -> Kernel:
        def few(x: Array, *indices: Array) -> Any:
            try:
                return x.take(np.ravel_multi_index(indices, x.shape))
            except ValueError:  # one is negative, or out of range
                return self.forward(x, *indices)

        return few if names_few_elements(x, indices) else self.forward

    def forward(self, x: Array, *indices: Array) -> Any:
        return read_at(x, array_key(x.shape, indices, keep_mask=True))

    def saved_inputs(self, wanted: Sequence[object]) -> range:
        return range(1, len(wanted))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        indices = [node.input(i) for i in self.saved_inputs(node._edges)]
        return LazyGradient(lambda total: bind(IndexPut(True), total, grad, *indices))

    def batch(self, batch: Batch) -> Any:
        if (found := batch_key(batch, [*batch.operands[1:]], [*batch.mapped[1:]])) is None:
            return NotImplemented
        key, picked, before = found
        return swapped(bind(self, batch.whole(), *key), picked, before)


def index(input: Tensor, indices: Indices) -> Tensor:
    """``input[indices]``."""
    check_index_types(indices)
    if input._device is not CPU:
        indices = beside(input, indices)
    used = [(dim, item) for dim, item in enumerate(indices) if item is not None]
    if len(used) == 1 and used[0][1]._dtype.is_signed and used[0][0] < input._spec.ndim:
        return bind(IndexSelect(used[0][0], True), input, used[0][1])
    return bind(Index(), input, *indices)
