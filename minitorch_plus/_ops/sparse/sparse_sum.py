"""Sums whose gradient is sparse."""

from __future__ import annotations

from ..._core.dtypes import DTypeLike
from ..._dispatch import Tensor, public
from ..arguments import Dims, reduced_axes
from .coalesce import merged
from .entries import require_sparse


@public
def sum(input: Tensor, dim: Dims = None, dtype: DTypeLike | None = None) -> Tensor:
    """The sum of a sparse tensor over ``dim``, or over everything.

    It is dense if no sparse dimension is left. The gradient covers only the stored entries.
    """
    entries = merged(require_sparse(input, "sparse.sum"))
    total = entries.sparse_mask(entries).sum(reduced_axes(dim, input.ndim), dtype=dtype)
    return total if total.sparse_dim() else total.to_dense()
