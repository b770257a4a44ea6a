"""Interpolation, padding with an image's own pixels, and sampling at a grid."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Spec
from ..._core.dtypes import float32, float64, int64
from ..._dispatch import Tensor
from ..._ops.padding.pad import _sources as padding_map
from ..._ops.pooling.adaptive import _averaging as averaging_map
from ..._ops.resampling.grid_sample import grid_sample
from ..._ops.resampling.interpolate import _axis_map as interpolation_map
from ..._ops.resampling.resample import Resample
from ..._ops.spatial import resized
from .._graph.value import Value
from .._sizes.symbol import Symbol, same
from .operator import operator
from .tables import infers, rewrites, translates


@infers(Resample)
def _resampled(op: Resample, x: Spec) -> Any:
    axes: Any = op.axes
    if op.make is padding_map:
        return resized(x, tuple([sum(axis[1:]) for axis in axes]), op.channels_last)
    if op.make is interpolation_map:
        return resized(x, tuple([axis[2] for axis in axes]), op.channels_last)
    if op.make is averaging_map and not op.transposed:
        return resized(x, tuple([axis[1] for axis in axes]), op.channels_last)
    return op.infer(x)


@translates(Resample)
def _resample(op: Resample, y: Spec, x: Value) -> Value:
    axes: Any = op.axes
    if op.transposed or not (
        x.kind.is_floating_point or op.make in (padding_map, interpolation_map)
    ):
        raise NotImplementedError
    if op.make is padding_map:
        return _padded(x, axes)
    if op.make is interpolation_map:
        mode, antialias = axes[0][0], axes[0][5]
        is_dynamic = any(isinstance(n, Symbol) for axis in axes for n in axis)
        if mode.startswith("nearest"):
            return _nearest(x, axes)
        if not antialias or (is_dynamic and mode != "lanczos"):
            return _blended(x, y, axes)
    for dim, axis in enumerate(axes, y.ndim - len(axes)):  # any other map is a matrix
        if entries := axis and op.make(*[int(n) if isinstance(n, Symbol) else n for n in axis]):
            matrix = np.zeros(entries.shape[::-1], x.dtype)
            weights = 1 if entries.weights is None else entries.weights
            np.add.at(matrix, (entries.columns, entries.rows), weights)
            rows = x.moved(dim, -1, y.ndim).op("MatMul", x.graph.constant(matrix))
            x = rows.moved(-1, dim, y.ndim)
    return x


def _padded(x: Value, axes: Any) -> Value:
    (mode, *_), _, befores, afters = zip(*axes, strict=True)
    others = (0,) * (x.ndim - len(axes))
    if mode != "circular" and all(width >= 0 for width in befores + afters):
        name = "edge" if mode == "replicate" else mode
        return x.op("Pad", others + befores + others + afters, mode=name)
    for dim, (_, size, before, after) in enumerate(axes, len(others)):
        at: Any = x.graph.range(size + before + after) - before
        if mode == "circular":
            first = max(-before, 0)
            at = (at - first) % (size + min(before, 0) + min(after, 0)) + first
        elif mode == "reflect":
            at = size - 1 - abs(size - 1 - abs(at))
        x = x.op("Gather", np.minimum(np.maximum(at, 0), size - 1), axis=dim)
    return x


def _resize(x: Value, scales: Any, sizes: Any, **settings: Any) -> Value:
    nothing = x.graph.constant(np.zeros(0, np.float32)) if x.graph.opset < 13 else None
    if sizes is not None:
        return x.op("Resize", nothing, nothing, sizes, **settings)
    if any(isinstance(scale, Symbol) for scale in scales):
        parts = [x.graph.scalar(scale, float32).reshape([1]) for scale in scales]
        factors = x.graph.op("Concat", *parts, axis=0)
    else:
        factors = x.graph.constant(np.array(scales, np.float32))
    return x.op("Resize", nothing, factors, **settings)


def _nearest(x: Value, axes: Any) -> Value:
    factors = [count // length for _, length, count, *_ in axes]
    if all(
        type(factor) is int and same(factor * length, count) and scale in (None, factor)
        for factor, (_, length, count, scale, *_) in zip(factors, axes, strict=True)
    ):
        scales = [1.0, 1.0, *map(float, factors)]
        where = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
        return _resize(x, scales, None, mode="nearest", **where)
    # `Resize` rounds in other places, and so would pick some other pixels.
    for dim, (mode, length, count, scale, *_) in enumerate(axes, 2):
        step = x.graph.scalar(1 / scale if scale else length / count, float32).to(float64)
        centres = x.graph.range(count).to(float64) + 0.5 * (mode == "nearest-exact")
        places = (centres * step).to(float32).to(int64)
        x = x.op("Gather", np.minimum(places, length - 1), axis=dim)
    return x


def _blended(x: Value, y: Spec, axes: Any) -> Value:
    mode, _, _, scale, corners, antialias, _ = axes[0]
    settings: dict[str, Any] = {
        "mode": "cubic" if mode == "bicubic" else "linear",
        "coordinate_transformation_mode": "align_corners" if corners else "half_pixel",
    }
    if antialias:
        settings |= {"antialias": 1, "cubic_coeff_a": -0.5, "exclude_outside": 1}
    if scale is None or corners:
        return _resize(x, None, y.shape, **settings)
    return _resize(x, [1.0, 1.0, *[axis[3] for axis in axes]], None, **settings)


@rewrites(grid_sample)
def _grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> Tensor:
    shape = *input.shape[:2], *grid.shape[1:-1]
    settings = {"padding_mode": padding_mode, "align_corners": int(bool(align_corners))}
    return operator("GridSample", [input, grid], [shape], mode=mode, **settings)[0]
