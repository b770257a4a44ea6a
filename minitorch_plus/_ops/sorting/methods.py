"""What this family adds to ``Tensor``."""

from .sort import argsort, msort, sort, topk


class SortingMethods:
    __slots__ = ()
    sort = sort
    argsort = argsort
    msort = msort
    topk = topk
