"""The methods of ``Tensor`` that read and write by index."""

from .index_put import index_put, index_put_
from .subscript import getitem, setitem


class IndexingMethods:
    __slots__ = ()

    __getitem__ = getitem
    __setitem__ = setitem
    index_put = index_put
    index_put_ = index_put_
