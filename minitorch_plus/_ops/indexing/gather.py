"""Reads along one dimension, at an index for each element of the result."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec
from ..._core.dtypes import int64
from ..._core.strides import broadcast_shape
from ..._dispatch import (
    Batch,
    Gradients,
    LazyGradient,
    OpNode,
    Primitive,
    Tensor,
    bind,
    linear_in,
    public,
    shifting,
)
from ..._kernels.reference import indexing
from ..arguments import wrap_dim
from ..forms import deliver_uncast
from ..sparse.assemble import sparse_coo_tensor
from ..value_check import check_values
from ..views.reshape import unshared
from .checks import check_index_along, in_bounds, require_apart, require_index, with_a_dim
from .scatter import Scatter


class Gather(Primitive):
    dim: int
    sparse_grad: bool = False
    widens = False
    saves = (1,)
    launches_once = True
    jvp = linear_in(0)

    def infer(self, x: Spec, index: Spec) -> Spec:
        check_index_along(x.shape, self.dim, index.shape, "gather")
        return x.like(index.shape)

    def forward(self, x: Array, index: Array) -> Array:
        return indexing.gather(x, self.dim, in_bounds(index, x, self.dim))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        index = node.input(1)
        if not self.sparse_grad:
            return LazyGradient(lambda total: bind(Scatter(self.dim, True), total, grad, index))
        places = grad.new_ones(grad.shape, dtype=bool).nonzero_static(size=grad.numel())
        places[:, self.dim] = index.flatten()
        return sparse_coo_tensor(places.T, grad.flatten(), node.input_shape())

    def batch(self, batch: Batch) -> Any:
        return NotImplemented if self.sparse_grad else shifting("dim")(self, batch)


@public
def gather(
    input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False, out: Tensor | None = None
) -> Tensor:
    """Picks along ``dim``: for a matrix and ``dim=1``, ``out[i, j] = input[i, index[i, j]]``.

    Args:
        input: The tensor to pick from.
        index: The positions along ``dim``. It has as many dimensions as ``input``, and is no larger
            in the others. The result has its shape.
        sparse_grad: Makes the gradient of ``input`` a sparse tensor.

    Example:
        >>> scores = torch.tensor([[10, 20, 30], [40, 50, 60]])
        >>> scores.gather(1, torch.tensor([[2], [0]]))
        tensor([[30],
                [40]])
    """
    require_apart(out, input, index)
    dim, shape = wrap_dim(dim, input._spec.ndim), index._spec.shape
    if 0 in shape:
        return deliver_uncast(input.flatten()[:0].reshape(shape).clone(), out)
    source, index = with_a_dim(input), with_a_dim(index)
    require_index(index, "gather")
    result = bind(Gather(dim, sparse_grad and source is input), source, index)
    return deliver_uncast(result if shape else unshared(result.view(())), out)


@public
def take_along_dim(
    input: Tensor, indices: Tensor, dim: int | None = None, *, out: Tensor | None = None
) -> Tensor:
    """``gather`` that broadcasts the other dimensions. Without ``dim``, both are flattened.

    Args:
        input: The tensor to pick from.
        indices: Positions along ``dim``, as int64, such as ``argsort`` gives. They have as many
            dimensions as the input.

    Example:
        >>> x = torch.tensor([[30, 10, 20]])
        >>> x.take_along_dim(x.argsort(1), 1)
        tensor([[10, 20, 30]])
    """
    if indices._dtype is not int64:
        raise RuntimeError(f"take_along_dim(): indices should be Long, not {indices.dtype}")
    if dim is None:
        return gather(input.flatten(), 0, indices.flatten(), out=out)
    if input.ndim != indices.ndim:
        raise RuntimeError(
            f"take_along_dim(): input {list(input.shape)} and indices {list(indices.shape)} "
            "should have the same number of dimensions"
        )
    dim = wrap_dim(dim, input.ndim)
    if input.ndim:
        rest = broadcast_shape(
            *[(*t.shape[:dim], 1, *t.shape[dim + 1 :]) for t in (input, indices)]
        )
        size = input.shape[dim]
        check_values(indexing.check_bounds, indices, size, dim, True, RuntimeError)
        indices = indices + (indices < 0) * size
        input, indices = (t.expand(*rest[:dim], -1, *rest[dim + 1 :]) for t in (input, indices))
    return gather(input, dim, indices, out=out)
