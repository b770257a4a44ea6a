"""What this family adds to the package's top level."""

from .gather import gather, take_along_dim
from .index_put import index_put, index_put_
from .index_select import index_select, take
from .masked import masked_scatter, masked_select
from .nonzero import argwhere, nonzero, nonzero_static
from .put import put, unravel_index
from .scatter import scatter, scatter_add
from .scatter_reduce import index_reduce, scatter_reduce
from .slice_writes import index_add, index_copy, index_fill

__all__ = [
    "argwhere",
    "gather",
    "index_add",
    "index_copy",
    "index_fill",
    "index_put",
    "index_put_",
    "index_reduce",
    "index_select",
    "masked_scatter",
    "masked_select",
    "nonzero",
    "nonzero_static",
    "put",
    "scatter",
    "scatter_add",
    "scatter_reduce",
    "take",
    "take_along_dim",
    "unravel_index",
]
