"""Batch and group normalisation.

Both see the input as sets of rows of channels: one set for a batch norm, one for each image in a
group norm. One pass down the columns gives the statistics, and one element-wise pass applies them.
Row-major input takes its statistics from ``planes`` instead.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.arrays import Array
from ..allocation import empty_like
from ..channels import channels_last
from ..reference.copying import copy_into
from . import columns, planes
from .elementwise import evaluate
from .language import (
    Floats,
    Int,
    OutFloats,
    Value,
    Variable,
    lanes,
    loop,
    maximum,
    splat,
)
from .language.trace import F64
from .launching import floats, new, packed
from .runtime.kernel import kernel

FEWEST_CHANNELS = 4


@kernel
def _block_moments(
    task: Int, x: Floats, totals: OutFloats, blocks: Int, rows: Int, channels: Int
) -> None:
    """Sums of deviations from the block's first row, which keep their digits around any mean."""
    start, stop = columns.block_rows(task, blocks, rows)

    def terms(row: Value, at: Value, mask: Value | None) -> list[Value]:
        deviation = x.load(row * channels + at, mask) - x.load(start * channels + at, mask)
        return [deviation, deviation * deviation]

    columns.total_columns(
        totals + 2 * task * columns.pitch(channels), 2, start, stop, channels, terms
    )


@kernel
def _join_moments(
    task: Int, sets: Int, x: Floats, totals: Floats, mean: OutFloats, variance: OutFloats,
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
    task: Int, x: Floats, grad: Floats, mean: Floats, totals: OutFloats, blocks: Int, rows: Int,
    channels: Int,
) -> None:  # fmt: skip
    def terms(row: Value, at: Value, mask: Value | None) -> list[Value]:
        g, centre = (
            grad.load(row * channels + at, mask),
            mean.load(task // blocks * channels + at, mask),
        )
        return [g, g * (x.load(row * channels + at, mask) - centre)]

    start, stop = columns.block_rows(task, blocks, rows)
    columns.total_columns(
        totals + 2 * task * columns.pitch(channels), 2, start, stop, channels, terms
    )


def _suits(x: Array, *others: Array | None) -> bool:
    return floats(x, *others) and (x.shape[1] >= FEWEST_CHANNELS or planes.suits(x))


def _moments(x: Array, sets: int) -> tuple[Array, Array]:
    """The mean and the variance of each channel of each set."""
    if planes.suits(x):
        return planes.moments(x, sets)
    pixels, channels = channels_last(x), x.shape[1]
    rows = x.size // (sets * channels)
    totals, mean, variance = (
        columns.partial_totals(sets, rows, channels, 2),
        new(sets, channels),
        new(sets, channels),
    )
    sizes = totals.shape[1], rows, channels
    _block_moments(sets * sizes[0], pixels, totals, *sizes)
    _join_moments(1, sets, pixels, totals, mean, variance, *sizes)
    return mean, variance


def _gradient_sums(grad: Array, x: Array, mean: Array) -> tuple[Array, Array]:
    """For each set and channel, the sums of the gradient and of its product with ``x - mean``."""
    if planes.suits(x):
        return planes.gradient_sums(grad, x, mean)
    sets, channels = mean.shape
    rows = x.size // mean.size
    totals = columns.partial_totals(sets, rows, channels, 2)
    arrays = channels_last(x), channels_last(grad), packed(mean)
    _block_gradients(sets * totals.shape[1], *arrays, totals, totals.shape[1], rows, channels)
    sums = columns.added(totals, channels)
    return sums[:, 0], sums[:, 1]


def _apply(name: str, x: Array, *operands: Array) -> Any:
    """An element-wise pass, whose small operands are (channels,) or (sets, channels)."""
    tail = (..., *[None] * (x.ndim - 2))
    spread = [a if a.ndim > 2 else packed(a)[tail] for a in operands]
    return evaluate(empty_like(x), name, (x, *spread))


def _standardise(
    x: Array, mean: Array, rstd: Array, weight: Array | None, bias: Array | None
) -> Any:
    shift = np.zeros(x.shape[1], np.float32) if bias is None else bias
    return _apply("standardise", x, mean, rstd if weight is None else rstd * weight, shift)


def _laid_out_like(x: Array, grad: Array) -> Array:
    return grad if grad.strides == x.strides else copy_into(empty_like(x), grad)


def batch_norm(x: Array, weight: Array | None, bias: Array | None, eps: float) -> Any:
    if not _suits(x, weight, bias):
        return NotImplemented
    mean, variance = _moments(x, 1)
    y = _standardise(x, mean, (variance + eps) ** -0.5, weight, bias)
    return y if y is NotImplemented else (y, mean[0], variance[0])


def batch_norm_frozen(
    x: Array, weight: Array | None, bias: Array | None, mean: Array, rstd: Array
) -> Any:
    return (
        _standardise(x, mean, rstd, weight, bias)
        if floats(x, weight, bias, mean, rstd)
        else NotImplemented
    )


def batch_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, frozen: bool
) -> Any:
    if (
        not _suits(x, grad, weight, mean, rstd)
        or grad.shape != x.shape
        or mean.shape != x.shape[1:2]
    ):
        return NotImplemented
    grad, scale = _laid_out_like(x, grad), rstd if weight is None else rstd * weight
    (grad_bias,), (products,) = _gradient_sums(grad, x, mean[None])
    grad_weight, part = products * rstd, scale * (0.0 if frozen else -x.shape[1] / x.size)
    if frozen:
        grad_x = _apply("mul", grad, scale)
    else:
        grad_x = _apply(
            "standardise_backward",
            x,
            mean,
            part * grad_weight * rstd,
            part * grad_bias,
            grad,
            scale,
        )
    return grad_x if grad_x is NotImplemented else (grad_x, grad_weight, grad_bias.copy())


def _group_means(values: Array, groups: int) -> Array:
    return values.reshape(len(values), groups, -1).mean(2)


def group_norm(x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float) -> Any:
    if not _suits(x, weight, bias) or x.size < 4 * x.shape[0] * x.shape[1]:
        return NotImplemented
    means, variances = _moments(x, len(x))
    size = x.shape[1] // groups
    mean = _group_means(means, groups)
    centres = mean.repeat(size, 1)
    rstd = (_group_means(variances + (means - centres) ** 2, groups) + eps) ** -0.5
    y = _standardise(x, centres, rstd.repeat(size, 1), weight, bias)
    return y if y is NotImplemented else (y, mean, rstd)


def group_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array
) -> Any:
    if not _suits(x, grad, weight, mean, rstd) or grad.shape != x.shape or len(mean) != len(x):
        return NotImplemented
    groups, grad = mean.shape[1], _laid_out_like(x, grad)
    size = x.shape[1] // groups
    centres, rstd = mean.repeat(size, 1), rstd.repeat(size, 1)
    sums, products = _gradient_sums(grad, x, centres)
    products, scale = products * rstd, rstd if weight is None else rstd * weight
    shift, slope = (
        _group_means(values * scale, groups).repeat(size, 1) * (-centres.size / x.size)
        for values in (sums, products)
    )
    grad_x = _apply("standardise_backward", x, centres, slope * rstd, shift, grad, scale)
    return grad_x if grad_x is NotImplemented else (grad_x, products.sum(0), sums.sum(0))
