"""The old constructors of sparse tensors, for linear_operator."""

from ._sparse_tensor_type import sparse_tensor_types

globals().update(_types := sparse_tensor_types("cpu"))
__all__ = list(_types)
