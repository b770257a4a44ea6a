"""Reads whole slices of one dimension."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array, dtypes, state
from ..._core.arrays import quiet
from ..._dispatch import Gradients, LazyGradient, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference import indexing
from ..._kernels.reference.scatter import add_at
from ..arguments import require_tensor, wrap_dim
from ..forms import deliver_uncast
from .checks import require_apart, require_vector_index, shaped_like, with_a_dim

if TYPE_CHECKING:
    from ..._tensor import Tensor


class IndexSelect(Op):
    """The index may have any shape, which takes the place of ``dim``."""

    widens = False
    saves = (1,)

    def __init__(self, dim: int, from_end: bool) -> None:
        self.dim, self.from_end = dim, from_end

    def forward(self, x: Array, index: Array) -> Array:
        index = indexing.check_bounds(index, x.shape[self.dim], self.dim, self.from_end)
        return indexing.take(x, self.dim, index)

    def backward(self, grad: Tensor) -> Gradients:
        if state.grad_enabled:
            indices = [*[None] * self.dim, self.input(1)]
            return grad.new_zeros(self.input_shape()).index_put_(indices, grad, accumulate=True)
        key, values = (*[slice(None)] * self.dim, self.input_array(1)), grad._raw
        return LazyGradient(lambda total: quiet().run(add_at, total._data, key, values))


@public
def index_select(input: Tensor, dim: int, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """A copy of the slices of ``dim`` at the positions in the vector ``index``.

    Example:
        >>> torch.tensor([5, 6, 7]).index_select(0, torch.tensor([2, 2, 0])).tolist()
        [7, 7, 5]
    """
    index, ndim = require_vector_index(index, "index_select"), input._spec.ndim
    require_apart(out, input, index)
    dim = wrap_dim(dim, ndim)
    if not ndim and index.numel() != 1:
        raise RuntimeError(f"index_select(): Index to scalar can have only 1 value: {index.shape}")
    if ndim and not input._spec.shape[dim] and index.numel():
        raise RuntimeError(f"index_select(): dimension {dim} of {list(input.shape)} is empty")
    result = apply(IndexSelect(dim, False), with_a_dim(input), index)
    return deliver_uncast(shaped_like(result, input), out)


@public
def take(input: Tensor, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The elements at ``index`` of the flattened input, in the shape of ``index``."""
    require_tensor(index, "take", "index")
    if index._dtype is not dtypes.int64:
        raise RuntimeError(f"take(): Expected a long tensor for index, but got {index.dtype}")
    require_apart(out, input, index)
    return deliver_uncast(apply(IndexSelect(0, True), input.flatten(), index), out)
