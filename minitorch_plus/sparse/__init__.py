"""Functions of sparse tensors whose gradients are sparse too. See :doc:`/sparse`."""

from .. import _exports
from .._ops.sparse.diagonals import spdiags
from .._ops.sparse.invariants import check_sparse_tensor_invariants
from .._ops.sparse.sparse_product import addmm, mm, sampled_addmm
from .._ops.sparse.sparse_softmax import log_softmax, softmax
from .._ops.sparse.sparse_sum import sum

__all__ = [
    "addmm", "check_sparse_tensor_invariants", "log_softmax", "mm", "sampled_addmm", "softmax",
    "spdiags", "sum",
]  # fmt: skip

_exports.publish(__name__)
