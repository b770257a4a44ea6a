"""Counts, or weighs, the elements that fall in each bin."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..._core import Array, namespace
from ..allocation import zeros
from .scatter import add_at


def tally(bins: Array, weights: Array | None, count: int) -> Array:
    """The total of each of ``count`` bins, in int64 or, with weights, float64."""
    totals = zeros((count,), "int64" if weights is None else "float64", namespace(bins))
    add_at(totals, (bins,), 1 if weights is None else weights.astype("float64"))
    return totals


def even_histogram(x: Array, count: int, low: float, high: float) -> Array:
    """The counts in equal bins, each found by arithmetic in the dtype of ``x``."""
    low, high = x.dtype.type(low), x.dtype.type(high)
    inside = x[(x >= low) & (x <= high)]
    bins = ((inside - low) * count / (high - low)).astype("int64").clip(0, count - 1)
    return tally(bins, None, count).astype(x.dtype)


def histogram(points: Array, edges: Sequence[Array], weights: Array | None, density: bool) -> Array:
    """The totals on a grid, for a matrix with a point in each row. A last bin includes its end."""
    xp, shape = namespace(points), [len(marks) - 1 for marks in edges]
    cells, inside = xp.zeros(len(points), "int64"), xp.ones(len(points), bool)
    for column, marks, count in zip(points.T, edges, shape, strict=True):
        inside &= (column >= marks[0]) & (column <= marks[-1])
        cells = cells * count + (xp.searchsorted(marks, column, "right") - 1).clip(0, count - 1)
    totals = tally(cells[inside], weights if weights is None else weights[inside], math.prod(shape))
    totals = totals.reshape(shape)
    if density:
        totals = totals / totals.sum()
        for dim, marks in enumerate(edges):
            totals /= xp.diff(marks).reshape(-1, *[1] * (len(edges) - 1 - dim))
    return totals.astype(points.dtype)
