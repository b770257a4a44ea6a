"""What this family adds to the package's top level."""

from .gather import gather, take_along_dim
from .index_put import index_put, index_put_
from .index_select import index_select, take
from .masked import masked_scatter, masked_select
from .nonzero import argwhere, nonzero, nonzero_static
from .scatter import scatter, scatter_add
from .slice_writes import index_add, index_copy, index_fill

__all__ = [
    "argwhere",
    "gather",
    "index_add",
    "index_copy",
    "index_fill",
    "index_put",
    "index_put_",
    "index_select",
    "masked_scatter",
    "masked_select",
    "nonzero",
    "nonzero_static",
    "scatter",
    "scatter_add",
    "take",
    "take_along_dim",
]
