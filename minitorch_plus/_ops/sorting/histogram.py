"""How many elements, or points, fall in each bin."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ..._core import Array, Shape, Spec
from ..._dispatch import Kernel, Primitive, Tensor, bind, is_tensor, public
from ..._kernels.reference import histograms
from ..arguments import as_int
from ..creation.ranges import linspace
from ..forms import deliver, deliver_all
from ..precision import require_floating
from .histogram_and_edges import HistogramAndEdges

Bins: TypeAlias = "int | Tensor"


class Histogram(Primitive):
    """Runs ``count``, a counting kernel, which fills bins of this shape."""

    count: Callable[..., Array]
    shape: Shape
    differentiable = False

    def infer(self, x: Spec, *others: Any) -> Spec:
        return x.like(self.shape)

    def kernel(self, *operands: Any) -> Kernel:
        return self.count


def _count_evenly(x: Array, count: int, given: Sequence[float] | None) -> Array:
    return histograms.even_histogram(x, count, *_limits(x, given, 1))


def _count_between(points: Array, weights: Array | None, density: bool, *edges: Array) -> Array:
    return histograms.histogram(points, edges, weights, density)


def _bin_count(bins: int) -> int:
    if (count := as_int(bins, "bins")) <= 0:
        raise RuntimeError(f"bins must be > 0, but got {bins}")
    return count


def _limits(
    values: Tensor | Array, given: Sequence[float] | None, margin: float
) -> tuple[float, float]:
    """The range of equal bins. One that has no width gets a margin on each side."""
    if given is None:
        given = (0, 2 * margin) if 0 in values.shape else (values.min().item(), values.max().item())
    low, high = map(float, given)
    if not (math.isfinite(low) and math.isfinite(high) and low <= high):
        raise RuntimeError(f"the range [{low}, {high}] must be finite, with min not above max")
    return (low, high) if low < high else (low - margin, high + margin)


@public
def histc(
    input: Tensor, bins: int = 100, min: float = 0, max: float = 0, *, out: Tensor | None = None
) -> Tensor:
    """Counts the elements in equal bins. The result is ``(bins,)``, in the input's dtype.

    Args:
        input: Floating-point values, in any shape. Those outside the range are left out.
        bins: How many bins.
        min, max: The ends of the range, both included. If they are equal, the data's own are used.

    Example:
        >>> torch.histc(torch.tensor([0.5, 1.5, 1.7, 9.0]), bins=3, min=0, max=3)
        tensor([1., 2., 0.])
    """
    require_floating(input, "histogram")
    count, given = _bin_count(bins), None if min == max else (float(min), float(max))
    return deliver(bind(Histogram(_count_evenly, (count,)), input, count, given), out)


def _edges(column: Tensor, bins: Bins, limits: Sequence[float] | None) -> Tensor:
    if not is_tensor(bins):
        count, (low, high) = _bin_count(bins), _limits(column, limits, 0.5)
        return linspace(low, high, count + 1, dtype=column._dtype, device=column._device)
    if limits is not None:
        raise TypeError(f"a range ({limits}) can't be given together with the edges of the bins")
    if bins._dtype is not column._dtype or bins.ndim != 1 or len(bins) < 2:
        raise RuntimeError(
            f"the edges of the bins must be a vector of two or more {column.dtype}, "
            f"not {bins.dtype} of shape {list(bins.shape)}"
        )
    return bins.detach().clone()


@public
def histogramdd(
    input: Tensor,
    bins: int | Sequence[Bins],
    range: Sequence[float] | None = None,
    weight: Tensor | None = None,
    density: bool = False,
) -> HistogramAndEdges:
    """``histogram`` of points, whose coordinates lie along the last dimension.

    ``bins`` may have an entry for each coordinate, and ``range`` has two.
    """
    require_floating(input, "histogram")
    if input.ndim < 2:
        raise RuntimeError(f"histogramdd needs at least 2 dimensions, not {list(input.shape)}")
    points = input.detach().flatten(0, -2)
    count = points.shape[1]
    bins = bins if isinstance(bins, Sequence) else [as_int(bins, "bins")] * count
    if len(bins) != count or (range is not None and len(range) != 2 * count):
        raise RuntimeError(f"bins {bins} and range {range} don't suit points of {count} dimensions")
    if weight is not None:
        if (weight.dtype, weight.shape) != (input._dtype, input.shape[:-1]):
            raise RuntimeError(
                f"weight must be {input.dtype} of shape {list(input.shape[:-1])}, "
                f"not {weight.dtype} of shape {list(weight.shape)}"
            )
        weight = weight.flatten()
    edges = tuple(
        _edges(points[:, dim], choice, None if range is None else range[2 * dim : 2 * dim + 2])
        for dim, choice in enumerate(bins)
    )
    op = Histogram(_count_between, tuple(len(marks) - 1 for marks in edges))
    return HistogramAndEdges(bind(op, points, weight, bool(density), *edges), edges)


@public
def histogram(
    input: Tensor,
    bins: Bins = 100,
    *,
    range: Sequence[float] | None = None,
    weight: Tensor | None = None,
    density: bool = False,
    out: Sequence[Tensor] | None = None,
) -> HistogramAndEdges:
    """The count, or total ``weight``, in each bin, and the edges of the bins.

    ``bins`` is the edges, or a number of equal bins over ``range``, which defaults to that of the
    data. With ``density``, the result is scaled to integrate to 1.
    """
    weights = None if weight is None else weight.flatten()
    hist, edges = histogramdd(input.flatten()[:, None], [bins], range, weights, density)
    return deliver_all(HistogramAndEdges(hist, edges[0]), out)
