"""Batch and group normalisation.

Both see the input as sets of rows of channels: one set for a batch norm, one for each image in a
group norm. One pass down the columns gives the statistics, and one element-wise pass applies them.
Row-major input takes its statistics from ``planes`` instead.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from ..channels import channels_first, channels_last
from ..reference.copying import fill
from ..steps import as_step
from ..widening import wide
from . import channel_maps, channel_terms, columns, planes
from .language import Int, Numbers, OutNumbers, Value, Variable, lanes, loop, maximum, splat
from .language.trace import F64
from .launching import packed, reals
from .runtime.kernel import kernel

FEWEST_CHANNELS = 4


@kernel
def _block_moments(
    task: Int, x: Numbers, totals: OutNumbers, blocks: Int, rows: Int, channels: Int
) -> None:
    """Sums of deviations from the block's first row, which keep their digits around any mean."""
    start, stop = columns.block_rows(task, blocks, rows)

    def terms(row: Value, at: Value, mask: Value | None) -> list[Value]:
        deviation = x.stream(row * channels + at, mask) - x.load(start * channels + at, mask)
        return [deviation, deviation * deviation]

    columns.total_columns(
        totals + 2 * task * columns.pitch(channels), 2, start, stop, channels, terms
    )


@kernel
def _join_moments(
    task: Int, sets: Int, x: Numbers, totals: Numbers, mean: OutNumbers, variance: OutNumbers,
    blocks: Int, rows: Int, channels: Int,
) -> None:  # fmt: skip
    """Moves each block's sums, in float64, to deviations from the set's first row."""
    pitch = columns.pitch(channels)
    for s in loop(sets):
        for at, mask in lanes(channels):
            origin = x.load(s * rows * channels + at, mask).to(F64)
            linear, square = (Variable(splat(0.0).to(F64)) for _ in range(2))
            for block in loop(s * blocks, s * blocks + blocks):
                start, stop = columns.block_rows(block, blocks, rows)
                shift = x.load(start * channels + at, mask).to(F64) - origin
                first, second = (totals.load((2 * block + k) * pitch + at).to(F64) for k in (0, 1))
                linear.value += shift * (stop - start) + first
                square.value += shift * (shift * (stop - start) + first * 2.0) + second
            offset = linear.value / rows
            mean.store(s * channels + at, origin + offset, mask)
            variance.store(
                s * channels + at, maximum(square.value / rows - offset * offset, 0.0), mask
            )


@kernel
def _block_gradients(
    task: Int, x: Numbers, grad: Numbers, mean: Numbers, totals: OutNumbers, blocks: Int, rows: Int,
    channels: Int,
) -> None:  # fmt: skip
    def terms(row: Value, at: Value, mask: Value | None) -> list[Value]:
        g, centre = (
            grad.stream(row * channels + at, mask),
            mean.load(task // blocks * channels + at, mask),
        )
        return [g, g * (x.stream(row * channels + at, mask) - centre)]

    start, stop = columns.block_rows(task, blocks, rows)
    columns.total_columns(
        totals + 2 * task * columns.pitch(channels), 2, start, stop, channels, terms
    )


def _row_major(x: Array, *per_channel: Array | None) -> tuple[Array, bool] | None:
    """``x`` as the kernels take it, and whether that is by planes; None if they don't."""
    if not reals(x, *per_channel):
        return None
    for array in per_channel:
        if array is not None and array.shape != x.shape[1:2]:
            return None
    if planes.suits(x):
        return x, True
    return (channels_last(x), False) if x.shape[1] >= FEWEST_CHANNELS else None


def _moments(x: Array, sets: int, by_planes: bool) -> tuple[Array, Array]:
    """The mean and the variance of each channel of each set."""
    if by_planes:
        return planes.moments(x, sets)
    channels = x.shape[-1]
    rows = x.size // (sets * channels)
    totals = empty(columns.totals_shape(sets, rows, channels, 2), wide(x.dtype))
    mean, variance = (empty((sets, channels), totals.dtype) for _ in range(2))
    sizes = totals.shape[1], rows, channels
    _block_moments(sets * sizes[0], x, totals, *sizes)
    _join_moments(1, sets, x, totals, mean, variance, *sizes)
    return mean, variance


def _gradient_sums(grad: Array, x: Array, centres: Array, by_planes: bool) -> Array:
    """The partial totals of the gradient, and of its product with ``x - centres``."""
    if by_planes:
        return planes.gradient_sums(grad, x, centres)
    (sets, channels), rows = centres.shape, x.size // centres.size
    totals = empty(columns.totals_shape(sets, rows, channels, 2), wide(x.dtype))
    blocks = totals.shape[1]
    _block_gradients(sets * blocks, x, grad, centres, totals, blocks, rows, channels)
    return totals


def _standardised(x: Array, terms: Array, by_planes: bool) -> Array:
    y = empty(x.shape, x.dtype)
    channel_maps.standardise(x, y, terms, by_planes)
    return y if by_planes else channels_first(y)


def _backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, frozen: bool, spare: bool
) -> Any:
    """The statistics are (sets, groups)."""
    found, fits = _row_major(x, weight), (grad.shape, rstd.shape) == (x.shape, mean.shape)
    if not (found and fits and reals(grad, mean, rstd)):
        return NotImplemented
    channels, (x, by_planes) = x.shape[1], found
    grad, size = packed(grad) if by_planes else channels_last(grad), channels // mean.shape[1]
    if size * mean.shape[1] != channels:
        return NotImplemented
    totals = _gradient_sums(grad, x, as_step(np.ndarray.repeat, mean, size, 1), by_planes)
    terms, *others = channel_terms.backward(totals, mean, rstd, weight, channels, x.size)
    out = grad if spare else empty(x.shape, x.dtype)
    if frozen:  # then all that is left is the scale
        fill(terms[::2], 0)
        channel_maps.standardise(grad, out, terms, by_planes)
    else:
        channel_maps.input_gradient(x, grad, out, terms, by_planes)
    return out if by_planes else channels_first(out), *others


def batch_norm(x: Array, weight: Array | None, bias: Array | None, eps: float) -> Any:
    if (found := _row_major(x, weight, bias)) is None:
        return NotImplemented
    x, by_planes = found
    mean, variance = _moments(x, 1, by_planes)
    terms = channel_terms.forward(mean, variance, weight, bias, 1, eps)[0]
    return _standardised(x, terms, by_planes), mean[0], variance[0]


def batch_norm_frozen(
    x: Array, weight: Array | None, bias: Array | None, mean: Array, rstd: Array
) -> Any:
    if (found := _row_major(x, weight, bias, mean, rstd)) is None:
        return NotImplemented
    terms = as_step(_frozen_terms, weight, bias, mean, rstd, wide(x.dtype))
    return _standardised(found[0], terms, found[1])


def _frozen_terms(
    weight: Array | None, bias: Array | None, mean: Array, rstd: Array, kind: Any
) -> Array:
    terms = empty((3, 1, len(mean)), kind)
    terms[0], terms[1] = mean, rstd if weight is None else rstd * weight
    terms[2] = 0 if bias is None else bias
    return terms


def batch_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, frozen: bool, spare: bool
) -> Any:
    if mean.shape != x.shape[1:2]:
        return NotImplemented
    return _backward(grad, x, weight, mean[None], rstd[None], frozen, spare)


def group_norm(x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float) -> Any:
    if x.size < 4 * x.shape[0] * x.shape[1] or (found := _row_major(x, weight, bias)) is None:
        return NotImplemented
    size, (x, by_planes) = x.shape[1] // groups, found
    statistics = _moments(x, len(x), by_planes)
    terms, mean, rstd = channel_terms.forward(*statistics, weight, bias, size, eps)
    return _standardised(x, terms, by_planes), mean, rstd


def group_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, spare: bool
) -> Any:
    if len(mean) != len(x):
        return NotImplemented
    return _backward(grad, x, weight, mean, rstd, False, spare)
