"""What this family adds to the package's top level."""

from .assemble import sparse_coo_tensor
from .sparse_product import spmm

__all__ = ["sparse_coo_tensor", "spmm"]
