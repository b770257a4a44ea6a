"""The named result of the histograms."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..._dispatch import Tensor
from ..named_results import return_type


@return_type("histogram")
class HistogramAndEdges(NamedTuple):
    """The totals of the bins, and their edges: a tensor, or a tuple with one for each dimension."""

    hist: Tensor
    bin_edges: Any
