"""The methods of ``Tensor`` that read and write by index."""

from ..._dispatch import Methods
from .gather import gather, take_along_dim
from .index_put import index_put, index_put_
from .index_select import index_select, take
from .masked import masked_scatter, masked_scatter_, masked_select
from .nonzero import argwhere, nonzero, nonzero_static
from .put import put, put_
from .scatter import scatter, scatter_, scatter_add, scatter_add_
from .scatter_reduce import index_reduce, index_reduce_, scatter_reduce, scatter_reduce_
from .slice_writes import index_add, index_add_, index_copy, index_copy_, index_fill, index_fill_
from .subscript import delitem, getitem, setitem


class IndexingMethods(Methods):
    __slots__ = ()

    __getitem__ = getitem
    __delitem__ = delitem
    __setitem__ = setitem
    index_put = index_put
    index_put_ = index_put_
    gather = gather
    take_along_dim = take_along_dim
    scatter = scatter
    scatter_add = scatter_add
    scatter_ = scatter_
    scatter_add_ = scatter_add_
    index_select = index_select
    take = take
    index_add = index_add
    index_copy = index_copy
    index_fill = index_fill
    index_add_ = index_add_
    index_copy_ = index_copy_
    index_fill_ = index_fill_
    nonzero = nonzero
    argwhere = argwhere
    nonzero_static = nonzero_static
    masked_select = masked_select
    masked_scatter = masked_scatter
    masked_scatter_ = masked_scatter_
    scatter_reduce = scatter_reduce
    index_reduce = index_reduce
    scatter_reduce_ = scatter_reduce_
    index_reduce_ = index_reduce_
    put = put
    put_ = put_
