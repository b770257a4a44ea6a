"""Cuts regions of images into bins. Rows and columns are independent, so each axis goes alone.

A function here takes the regions' edges along one axis, ``(K, 2)``, in pixels of the feature map.
"""

from __future__ import annotations

from ..._ops.exports import arange, stack
from ..._tensor import Tensor


def edges_by_axis(rois: Tensor, scale: float) -> tuple[Tensor, Tensor]:
    """The regions' tops and bottoms, and their lefts and rights."""
    return rois[:, 2::2] * scale, rois[:, 1::2] * scale


def whole_pixels(edges: Tensor, bins: int, extra: int, limit: int) -> tuple[Tensor, Tensor]:
    """Where each bin starts and ends ``(K, bins)``, if it takes every pixel that it touches.

    ``extra`` is 1 if a region includes the pixel at its far edge.
    """
    start, end = (edges + 0.5 * edges.sign()).trunc().split(1, 1)
    size = (end - start + extra).clamp(min=1) / bins
    cuts = arange(bins + 1, device=edges.device) * size
    first, last = cuts[:, :-1].floor() + start, cuts[:, 1:].ceil() + start
    return first.clamp(0, limit).long(), last.clamp(0, limit).long()


def averaged(edges: Tensor, bins: int, length: int) -> Tensor:
    """The weight of each pixel in each bin ``(K, bins, length)``, for a mean of whole pixels."""
    first, end = (x[..., None] for x in whole_pixels(edges, bins, 0, length - 1))
    pixels = arange(length, device=edges.device)
    return ((first <= pixels) & (pixels < end)).to(edges.dtype) / (end - first).clamp(min=1)


def sampled(edges: Tensor, bins: int, length: int, samples: int, aligned: bool) -> Tensor:
    """The same for a mean of evenly spaced samples, each a blend of the two pixels around it.

    Unless ``samples`` is positive, a bin has about one for each pixel.
    """
    start, end = (edges - 0.5 * aligned)[:, :, None, None].unbind(1)
    size = (end - start if aligned else (end - start).clamp(min=1)) / bins
    counts = size.new_full(size.shape, samples) if samples > 0 else size.ceil()
    index = arange(max(int(counts.max()), 0) if len(edges) else 0).to(edges)
    counted, counts = index < counts, counts.clamp(min=1)
    corners = start + arange(bins, device=edges.device)[:, None] * size
    places = corners + (index + 0.5) * size / counts
    shares = (counted & (places >= -1) & (places <= length)) / counts
    places = places.clamp(0, length - 1)
    pixels = stack([places.floor(), places.ceil()], -1).flatten(2).long()
    parts = stack([1 - places.frac(), places.frac()], -1) * shares[..., None]
    return edges.new_zeros((len(edges), bins, length)).scatter_add_(2, pixels, parts.flatten(2))
