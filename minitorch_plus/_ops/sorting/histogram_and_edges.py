"""The named result of the histograms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..._tensor import Tensor


class HistogramAndEdges(NamedTuple):
    """The totals of the bins, and their edges: a tensor, or a tuple with one for each dimension."""

    hist: Tensor
    bin_edges: Any
