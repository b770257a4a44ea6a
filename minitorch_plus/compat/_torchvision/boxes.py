"""Overlaps of boxes, and non-maximum suppression."""

from __future__ import annotations

import numpy as np

from ..._ops.exports import cat, stack
from ..._tensor import Tensor
from .operands import widened

_BOXES_PER_ROUND = 128
_PAIRS_PER_PASS = 1 << 14


def nms(dets: Tensor, scores: Tensor, iou_threshold: float) -> Tensor:
    """The indices, best first, of the boxes that no better one which is kept overlaps too much."""
    if dets.ndim != 2 or dets.shape[1] != 4 or scores.shape != dets.shape[:1]:
        raise RuntimeError(
            f"nms needs boxes [N, 4] and scores [N], not {list(dets.shape)} and "
            f"{list(scores.shape)}"
        )
    dets, scores = widened("nms", boxes=dets, scores=scores)
    waiting = scores.argsort(descending=True, stable=True)
    kept = [waiting[:0]]
    # The best few settle it among themselves, and those that are left strike out the rest at once.
    while len(waiting):
        best, waiting = waiting[:_BOXES_PER_ROUND], waiting[_BOXES_PER_ROUND:]
        clashes = np.triu(_clashes(dets[best], dets[best], iou_threshold).numpy(force=True), 1)
        struck = np.zeros(len(best), bool)
        for box in np.flatnonzero(clashes.any(1)):
            if not struck[box]:
                struck |= clashes[box]
        kept.append(best[best.new_tensor(np.flatnonzero(~struck))])
        if len(waiting):
            waiting = waiting[~_clashes(dets[kept[-1]], dets[waiting], iou_threshold).any(0)]
    return cat(kept)


def quantized_nms(dets: Tensor, scores: Tensor, iou_threshold: float) -> Tensor:
    """``nms`` of integers. Their scale and zero point change no overlap and no order."""
    return nms(dets.float(), scores.float(), iou_threshold)


def _clashes(a: Tensor, b: Tensor, threshold: float) -> Tensor:
    a, b = a.t()[:, :, None], b.t().contiguous()
    across, down = ((a[i + 2].minimum(b[i + 2]) - a[i].maximum(b[i])).relu_() for i in (0, 1))
    area_a, area_b = ((x[2] - x[0]) * (x[3] - x[1]) for x in (a, b))
    shared = across * down
    return (shared / (area_a + area_b - shared)).double() > threshold


def rotated_iou(boxes1: Tensor, boxes2: Tensor) -> Tensor:
    """Intersection over union of all pairs of rows ``(x, y, width, height, degrees)``."""
    if any(x.ndim != 2 or x.shape[1] != 5 for x in (boxes1, boxes2)):
        raise RuntimeError(
            f"box_iou_rotated needs boxes [N, 5] and [M, 5], not {list(boxes1.shape)} and "
            f"{list(boxes2.shape)}"
        )
    a, b = (x.double() for x in widened("box_iou_rotated", boxes1=boxes1, boxes2=boxes2))
    shared = cat([_shared_area(some, b) for some in a.split(_PAIRS_PER_PASS // (len(b) + 1) + 1)])
    area_a, area_b = a[:, 2:3] * a[:, 3:4], b[:, 2] * b[:, 3]
    return (shared / (area_a + area_b - shared)).where((area_a > 0) & (area_b > 0), 0).float()


def _shared_area(a: Tensor, b: Tensor) -> Tensor:
    """Pressed into box ``b``, the outline of ``a`` encloses just what the two have in common."""
    corners = a.new_tensor([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * a[:, None, 2:4] / 2
    corners = _turned(corners, a[:, 4:]) + a[:, None, :2]
    starts = _turned(corners[:, None] - b[:, None, :2], -b[:, 4:])  # (N, M, 4, 2), as b sees them
    edges, limit = starts.roll(-1, 2) - starts, b[:, None, 2:4] / 2
    # An edge bends where it crosses the line of one of b's sides.
    bends = cat([(limit - starts) / edges, (-limit - starts) / edges, 0 * starts[..., :1]], -1)
    bends = bends.nan_to_num().clamp(0, 1).sort(-1).values
    points = (starts[..., None, :] + bends[..., None] * edges[..., None, :]).flatten(2, 3)
    x, y = points.clamp(-limit, limit).unbind(-1)
    return ((x + x.roll(-1, -1)) * (y.roll(-1, -1) - y)).sum(-1).abs() / 2


def _turned(points: Tensor, degrees: Tensor) -> Tensor:
    """Anticlockwise as an image shows it, with y pointing down."""
    (x, y), cos, sin = points.unbind(-1), degrees.deg2rad().cos(), degrees.deg2rad().sin()
    return stack([x * cos + y * sin, y * cos - x * sin], -1)
