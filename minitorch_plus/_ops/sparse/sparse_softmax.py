"""Softmax over the entries that a sparse tensor stores."""

from __future__ import annotations

from ..._core import dtypes
from ..._core.dtypes import DTypeLike
from ..._dispatch import Tensor, public
from ..arguments import wrap_dim
from .coalesce import merged
from .entries import entry_values, raw_indices, require_sparse, with_values


def _softmax(input: Tensor, dim: int, dtype: DTypeLike | None, log: bool) -> Tensor:
    x = merged(require_sparse(input, "sparse.softmax").to(dtype=dtype))
    if not x._dtype.is_floating_point:
        raise NotImplementedError(f"sparse.softmax is not implemented for {x.dtype}")
    indices, values, dim = raw_indices(x), entry_values(x), wrap_dim(dim, x.ndim)
    if dim >= len(indices):
        axis = dim - len(indices) + 1 if x.ndim else 0
        return with_values(x, values.log_softmax(axis) if log else values.softmax(axis))
    line = indices.new_zeros(len(values))
    for other in set(range(len(indices))) - {dim}:
        line = line * x.shape[other] + indices[other]
    lines, line = line.unique(return_inverse=True)
    values = values.to(dtypes.float32) if x._dtype._narrow else values
    zeros = values.new_zeros(len(lines), *values.shape[1:])
    largest = zeros.index_reduce(0, line, values.detach(), "amax", include_self=False)
    shifted = values - largest[line]
    total = zeros.index_add(0, line, powers := shifted.exp())[line]
    return with_values(x, (shifted - total.log() if log else powers / total).to(x._dtype))


@public
def softmax(input: Tensor, dim: int, dtype: DTypeLike | None = None) -> Tensor:
    """The softmax along ``dim``, in which an element that is not stored counts as minus infinity.

    Example:
        >>> torch.sparse.softmax(torch.tensor([3.0, 0.0, 3.0]).to_sparse(), 0).to_dense()
        tensor([0.5000, 0.0000, 0.5000])
    """
    return _softmax(input, dim, dtype, False)


@public
def log_softmax(input: Tensor, dim: int, dtype: DTypeLike | None = None) -> Tensor:
    """The logarithm of ``sparse.softmax``, at the stored entries."""
    return _softmax(input, dim, dtype, True)
