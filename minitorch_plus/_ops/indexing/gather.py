"""Reads along one dimension, at an index for each element of the result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array, state
from ..._core.arrays import quiet
from ..._core.strides import broadcast_shape
from ..._dispatch import Gradients, LazyGradient, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference import indexing
from ..arguments import require_tensor, wrap_dim
from ..forms import deliver_uncast
from ..sparse.assemble import sparse_coo_tensor
from ..views.reshape import unshared
from .checks import require_apart, require_index, with_a_dim

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Gather(Op):
    """The indices must have been checked."""

    widens = False
    saves = (1,)

    def __init__(self, dim: int, sparse_grad: bool = False) -> None:
        self.dim, self.sparse_grad = dim, sparse_grad

    def forward(self, x: Array, index: Array) -> Array:
        return indexing.gather(x, self.dim, index)

    def backward(self, grad: Tensor) -> Gradients:
        if self.sparse_grad:
            places = grad.new_ones(grad.shape, dtype=bool).nonzero()
            places[:, self.dim] = self.input(1).flatten()
            return sparse_coo_tensor(places.T, grad.flatten(), self.input_shape())
        if state.grad_enabled:
            return grad.new_zeros(self.input_shape()).scatter_add_(self.dim, self.input(1), grad)
        dim, index, values = self.dim, self.input_array(1), grad._raw
        return LazyGradient(
            lambda total: quiet().run(indexing.scatter_add, total._data, dim, index, values)
        )


def check_index_along(input: Tensor, dim: int, index: Tensor, name: str) -> None:
    """Raises unless ``index`` names elements of ``input``. Neither is 0-d."""
    require_index(index, name)
    shape, wanted = input._spec.shape, index._spec.shape
    if len(shape) != len(wanted):
        raise RuntimeError(
            f"{name}(): Index tensor {list(wanted)} must have the same number of dimensions as "
            f"input tensor {list(shape)}"
        )
    if any(n > shape[d] for d, n in enumerate(wanted) if d != dim):
        raise RuntimeError(
            f"{name}(): expected index {list(wanted)} to be no larger than self {list(shape)} "
            f"apart from dimension {dim}"
        )
    indexing.check_bounds(index._raw, shape[dim], dim, error=RuntimeError)


@public
def gather(
    input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False, out: Tensor | None = None
) -> Tensor:
    """Picks along ``dim``: for a matrix and ``dim=1``, ``out[i, j] = input[i, index[i, j]]``.

    With ``sparse_grad``, the gradient of ``input`` is a sparse tensor.

    Example:
        >>> torch.gather(torch.tensor([[1, 2], [3, 4]]), 1, torch.tensor([[1], [0]])).tolist()
        [[2], [3]]
    """
    require_tensor(index, "gather", "index")
    require_apart(out, input, index)
    dim, shape = wrap_dim(dim, input._spec.ndim), index._spec.shape
    if 0 in shape:
        return deliver_uncast(input.flatten()[:0].reshape(shape).clone(), out)
    source, index = with_a_dim(input), with_a_dim(index)
    check_index_along(source, dim, index, "gather")
    result = apply(Gather(dim, sparse_grad and source is input), source, index)
    return deliver_uncast(result if shape else unshared(result.view(())), out)


@public
def take_along_dim(
    input: Tensor, indices: Tensor, dim: int | None = None, *, out: Tensor | None = None
) -> Tensor:
    """``gather`` that broadcasts the other dimensions. Without ``dim``, both are flattened."""
    require_index(indices, "take_along_dim")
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
        indexing.check_bounds(indices._raw, size, dim, True, RuntimeError)
        indices = indices + (indices < 0) * size
        input, indices = (t.expand(*rest[:dim], -1, *rest[dim + 1 :]) for t in (input, indices))
    return gather(input, dim, indices, out=out)
