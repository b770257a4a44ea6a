"""What this family adds to the package's top level."""

from .bincount import bincount
from .histogram import histc, histogram, histogramdd
from .isin import isin
from .quantile import nanquantile, quantile
from .search import bucketize, searchsorted
from .selection import kthvalue, median, mode, nanmedian
from .sort import argsort, msort, sort, topk
from .unique import unique, unique_consecutive

__all__ = [
    "argsort",
    "bincount",
    "bucketize",
    "histc",
    "histogram",
    "histogramdd",
    "isin",
    "kthvalue",
    "median",
    "mode",
    "msort",
    "nanmedian",
    "nanquantile",
    "quantile",
    "searchsorted",
    "sort",
    "topk",
    "unique",
    "unique_consecutive",
]
