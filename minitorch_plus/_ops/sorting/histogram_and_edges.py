"""The named result of the histograms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from ..named_results import return_type

if TYPE_CHECKING:
    from ..._tensor import Tensor


@return_type("histogram")
class HistogramAndEdges(NamedTuple):
    """The totals of the bins, and their edges: a tensor, or a tuple with one for each dimension."""

    hist: Tensor
    bin_edges: Any
