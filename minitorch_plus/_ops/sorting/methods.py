"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from .bincount import bincount
from .histogram import histc, histogram
from .quantile import nanquantile, quantile
from .selection import kthvalue, median, mode, nanmedian
from .sort import argsort, msort, sort, topk
from .unique import unique, unique_consecutive


class SortingMethods(Methods):
    __slots__ = ()
    sort = sort
    argsort = argsort
    msort = msort
    topk = topk
    kthvalue = kthvalue
    mode = mode
    median = median
    nanmedian = nanmedian
    quantile = quantile
    nanquantile = nanquantile
    unique = unique
    unique_consecutive = unique_consecutive
    bincount = bincount
    histc = histc
    histogram = histogram
