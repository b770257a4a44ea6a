"""Reads whole slices of one dimension."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, dtypes
from ..._dispatch import (
    Batch,
    Gradients,
    LazyGradient,
    OpNode,
    Primitive,
    Tensor,
    bind,
    is_sparse,
    linear_in,
    public,
)
from ..._kernels.reference import indexing
from ..._kernels.reference.indexing import check_bounds
from ..arguments import wrap_dim
from ..creation.ranges import arange
from ..forms import deliver_uncast
from ..value_check import check_values
from .checks import require_apart, require_vector_index, shaped_like, with_a_dim
from .index_put import IndexPut


class IndexSelect(Primitive):
    """The index may have any shape, which takes the place of ``dim``."""

    dim: int
    from_end: bool
    widens = False
    saves = (1,)
    launches_once = True
    jvp = linear_in(0)

    def infer(self, x: Spec, index: Spec) -> Spec:
        return x.like(x.shape[: self.dim] + index.shape + x.shape[self.dim + 1 :])

    def forward(self, x: Array, index: Array) -> Array:
        return indexing.take(x, self.dim, self.checked(index, x.shape[self.dim]))

    def checked(self, index: Array, size: int) -> Array:
        """The index, once it is known to fit a dimension of that size."""
        return check_bounds(index, size, self.dim, self.from_end)

    def decompose_sparse(self, x: Tensor, index: Tensor) -> Tensor:
        from ..sparse.selection import selected  # which indexes coordinates

        if is_sparse(index) or index.ndim != 1:
            raise NotImplementedError(
                f"a sparse tensor takes a dense vector of indices, not {index}"
            )
        check_values(check_bounds, index, x.shape[self.dim], self.dim, True)
        return selected(x, self.dim, index % max(x.shape[self.dim], 1))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        indices = *[None] * self.dim, node.input(1)
        return LazyGradient(lambda total: bind(IndexPut(True), total, grad, *indices))

    def batch(self, batch: Batch) -> Any:
        x, index = batch.operands
        if batch.only(0):
            return bind(self.replace(dim=self.dim + 1), x, index)
        if batch.only(1):
            return bind(self, x, index).movedim(self.dim, 0)
        # Each example picks from its own stretch of one long dimension.
        size = batch.specs[0].shape[self.dim]
        check_values(check_bounds, index, size, self.dim, self.from_end)
        starts = arange(batch.size, device=x.device).view(-1, *[1] * (index.ndim - 1)) * size
        stretches = x.movedim(0, self.dim).flatten(self.dim, self.dim + 1)
        return bind(self, stretches, index % max(size, 1) + starts).movedim(self.dim, 0)


@public
def index_select(input: Tensor, dim: int, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """A copy of the slices of ``dim`` at the positions in the vector ``index``.

    Args:
        input: The tensor to pick from. The result has its shape, but for ``len(index)`` along
            ``dim``.
        index: A vector of int64 or int32, which may repeat.

    Example:
        >>> torch.tensor([[1, 2, 3], [4, 5, 6]]).index_select(1, torch.tensor([2, 0]))
        tensor([[3, 1],
                [6, 4]])
    """
    index, ndim = require_vector_index(index, "index_select"), input._spec.ndim
    require_apart(out, input, index)
    dim = wrap_dim(dim, ndim)
    if not ndim and index.numel() != 1:
        raise RuntimeError(f"index_select(): Index to scalar can have only 1 value: {index.shape}")
    if ndim and not input._spec.shape[dim] and index.numel():
        raise RuntimeError(f"index_select(): dimension {dim} of {list(input.shape)} is empty")
    result = bind(IndexSelect(dim, False), with_a_dim(input), index)
    return deliver_uncast(shaped_like(result, input), out)


@public
def take(input: Tensor, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The elements at ``index`` of the flattened input, in the shape of ``index``."""
    if index._dtype is not dtypes.int64:
        raise RuntimeError(f"take(): Expected a long tensor for index, but got {index.dtype}")
    require_apart(out, input, index)
    return deliver_uncast(bind(IndexSelect(0, True), input.flatten(), index), out)
