"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import entries
from .coalesce import coalesce
from .to_dense import to_dense
from .to_sparse import to_sparse


class SparseMethods(Methods):
    __slots__ = ()

    _indices = entries.raw_indices
    _values = entries.raw_values
    _nnz = entries.entry_count
    coalesce = coalesce
    dense_dim = entries.dense_dim
    indices = entries.indices
    is_coalesced = entries.is_coalesced
    sparse_dim = entries.sparse_dim
    sparse_mask = entries.sparse_mask
    to_dense = to_dense
    to_sparse = to_sparse_coo = to_sparse
    values = entries.values
