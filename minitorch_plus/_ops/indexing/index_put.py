"""Writes elements picked by tensors of indices or by masks."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ..._core import CPU, UNKNOWN, Array, Shape, Spec
from ..._core.strides import broadcasts_to, is_expanded
from ..._dispatch import (
    ALL,
    Batch,
    Gradients,
    Kernel,
    OpNode,
    Tensor,
    Write,
    bind,
    linear_in,
    public,
)
from ..._dispatch.interpreter import is_differentiated
from ..._dispatch.primitive import marked
from ..._kernels.reference.scatter import add_at, write_at
from .checks import require_apart
from .keys import Indices, array_key, beside, check_index_types, names_few_elements, picked_shape
from .mapped_keys import batch_key, swapped


class IndexPut(Write):
    """The operands are the target, the values and the indices."""

    accumulate: bool
    expanded: bool = False  # the target repeats its elements, and any of their values may win
    saves = ALL
    widens = False
    jvp = linear_in(0, 1)

    def infer(self, target: Spec, values: Spec, *indices: Spec | None) -> None:
        shape = picked_shape(target.shape, indices)
        if UNKNOWN not in shape and not broadcasts_to(values.shape, (1,) * values.ndim + shape):
            raise _mismatch(values.shape, shape)

    def kernel(self, target: Spec, values: Spec, *indices: Spec | None) -> Kernel:
        extra = max(values.ndim - len(picked_shape(target.shape, indices)), 0)
        general = partial(self.forward, extra if values.shape[:extra] == (1,) * extra else 0)

        def add_few(out: Array, values: Array, *indices: Array) -> None:
            try:
                places = np.ravel_multi_index(indices, out.shape)
            except ValueError:  # one is negative, or out of range
                return general(out, values, *indices)
            np.add.at(out.reshape(-1), places, values)

        few = self.accumulate and not extra and names_few_elements(target, indices)
        given = [x for x in indices if x is not None]
        once = len(given) == 1 and given[0].dtype.is_signed  # a mask, or several, are looked at
        return add_few if few else marked(general, launches_once=once)

    def forward(self, leading_ones: int, out: Array, values: Array, *indices: Array) -> None:
        key = array_key(
            out.shape, indices, keep_mask=type(out) is np.ndarray or not self.accumulate
        )
        values = values.reshape(values.shape[leading_ones:]) if leading_ones else values
        try:
            (add_at if self.accumulate else write_at)(out, key, values)
        except (ValueError, TypeError):  # only now is the size of a mask known
            raise _mismatch(values.shape, out[key].shape) from None

    def is_uniform(self) -> bool:
        return self.expanded

    def saved_inputs(self, wanted: Sequence[object]) -> range:
        return range(2, len(wanted))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        indices = [node.input(i) for i in self.saved_inputs(node.wanted())]
        rest, picked = grad, None
        if node.needs(0) and not self.accumulate:
            rest = index_put(grad, indices, grad.new_zeros(()))
        if node.needs(1):
            from .index import index  # whose derivative is this op

            picked = index(grad, indices)
            if (missing := len(node.input_shape(1)) - picked.ndim) > 0:
                picked = picked[(None,) * missing]
        return rest, picked

    def batch(self, batch: Batch) -> Any:
        target, _, *indices = batch.operands
        if (found := batch_key(batch, indices, [*batch.mapped[2:]])) is None:
            if len(indices) > 1 or batch.specs[1].size != 1 or self.accumulate:
                return NotImplemented
            mask = batch.whole(2).bool()[
                (..., *[None] * (batch.specs[0].ndim - batch.specs[2].ndim))
            ]
            value = batch.whole(1).view(batch.size, *[1] * batch.specs[0].ndim)
            return target.copy_(value.where(mask, target))
        key, picked, before = found
        ndim = target.ndim - sum(item is not None for item in key) + picked
        shape = ((1,) * ndim + batch.specs[1].shape)[batch.specs[1].ndim :]
        if math.prod(shape) != batch.specs[1].size:
            return NotImplemented
        values = batch.whole(1).reshape(batch.size, *shape)
        return bind(self, target, swapped(values, before, picked), *key)


def _mismatch(given: Shape, wanted: Shape) -> RuntimeError:
    return RuntimeError(
        f"shape mismatch: value tensor of shape {list(given)} cannot be broadcast to indexing "
        f"result of shape {list(wanted)}"
    )


@public
def index_put_(input: Tensor, indices: Indices, values: Tensor, accumulate: bool = False) -> Tensor:
    """``input[indices] = values``; with ``accumulate`` it adds, for each repeat of an index."""
    check_index_types(indices)
    if values._dtype is not input._dtype and values._spec.ndim:
        raise RuntimeError(
            f"Index put requires the source and destination dtypes match, got {input.dtype} "
            f"for the destination and {values.dtype} for the source"
        )
    if input._device is not CPU:
        indices = beside(input, indices)
    if not indices:
        raise RuntimeError("index_put_ needs at least one index")
    require_apart(input, values, *[i for i in indices if i is not None and i._dtype.is_signed])
    op = IndexPut(bool(accumulate))
    if is_expanded(input._spec) and not (
        accumulate or any(map(is_differentiated, (input, values)))
    ):
        warnings.warn("Writing to expanded tensors is deprecated; clone() first", stacklevel=3)
        op = op.replace(expanded=True)
    return bind(op, input, values.to(input._dtype), *indices)


@public
def index_put(input: Tensor, indices: Indices, values: Tensor, accumulate: bool = False) -> Tensor:
    """A copy after ``copy[indices] = values``.

    Args:
        input: The tensor to start from.
        indices: A tuple of index tensors, one for each of the first dimensions.
        values: What to write, which broadcasts to the elements that they pick.
        accumulate: Adds the values, once for each repeat of an index.

    Example:
        >>> torch.zeros(3).index_put((torch.tensor([0, 2, 2]),), torch.ones(3), accumulate=True)
        tensor([1., 0., 2.])
    """
    return index_put_(input.clone(), indices, values, accumulate)
