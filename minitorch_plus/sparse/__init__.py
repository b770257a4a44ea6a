"""Functions of sparse tensors whose gradients are sparse too."""

from .._ops.sparse.sparse_product import addmm, mm
from .._ops.sparse.sparse_sum import sum

__all__ = ["addmm", "mm", "sum"]
