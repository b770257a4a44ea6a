"""The named tuples that functions return, by the name of the function.

Functions whose results have the same fields share a class.
"""

from ._ops.pointwise.floating_point import frexp_result as frexp
from ._ops.reduction.values_and_indices import ValuesAndIndices as _ValuesAndIndices
from ._ops.sorting.histogram_and_edges import HistogramAndEdges as histogram

__all__ = [
    "cummax",
    "cummin",
    "frexp",
    "histogram",
    "kthvalue",
    "max",
    "median",
    "min",
    "mode",
    "nanmedian",
    "sort",
    "topk",
]

cummax = cummin = kthvalue = max = median = min = _ValuesAndIndices
mode = nanmedian = sort = topk = _ValuesAndIndices
