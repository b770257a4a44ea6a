"""Functions of sparse tensors whose gradients are sparse too."""

from .. import _exports
from .._ops.sparse.sparse_product import addmm, mm
from .._ops.sparse.sparse_sum import sum

__all__ = ["addmm", "mm", "sum"]

_exports.publish(__name__)
