"""Batch, layer, RMS and group norm. ``sources/normalization.cu`` explains the shapes."""

from __future__ import annotations

import math
from typing import Any

from ..._core import Array, Shape, namespace
from ..allocation import empty_like
from .launch import over_elements, over_rows, suits
from .layouts import dense, fresh, image_order, in_order

THREADS_FOR_SUMS = 1 << 16  # about as many as a GPU runs at once


def _by_channel(x: Array) -> Shape:
    """``(outer, channels, inner)`` of a row-major or channels-last array."""
    inner = math.prod(x.shape[2:]) if x.flags.c_contiguous else 1
    return x.size // (x.shape[1] * inner), x.shape[1], inner


def _column_sums(kernel: str, x: Array, sizes: Shape, *args: Any) -> Array:
    """The two sums that a kernel makes for each channel, in float64."""
    outer, channels, inner = sizes
    parts = max(min(outer // 4, THREADS_FOR_SUMS // (channels * inner)), 1)
    sums = namespace(x).empty((2, parts, channels, inner), "float64")
    over_elements(f"normalization.{kernel}", x, sums.size // 2, *args, sums, *sizes, parts)
    return sums.sum((1, 3))


def batch_norm(x: Array, weight: Array | None, bias: Array | None, eps: float) -> Any:
    if not suits(x, weight, bias):
        return NotImplemented
    x = in_order(x, image_order(x))
    # Measured from one of its own values, a channel's sums don't cancel around a large mean.
    centre = dense(x[(0, slice(None), *[0] * (x.ndim - 2))])  # type: ignore[arg-type]
    sums = _column_sums("channel_sums", x, _by_channel(x), None, x, centre)
    shift, square = sums / (x.size // x.shape[1])
    mean, variance = (centre + shift).astype(x.dtype), (square - shift * shift).astype(x.dtype)
    return batch_norm_frozen(x, weight, bias, mean, (variance + eps) ** -0.5), mean, variance


def batch_norm_frozen(
    x: Array, weight: Array | None, bias: Array | None, mean: Array, rstd: Array
) -> Array:
    if not suits(x, weight, bias, mean, rstd):
        return NotImplemented
    x = in_order(x, image_order(x))
    y, vectors = empty_like(x), map(dense, (weight, bias, mean, rstd))
    over_elements("normalization.batch_norm", x, x.size, x, *vectors, y, *_by_channel(x))
    return y


def batch_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, frozen: bool, spare: bool
) -> Any:
    if not suits(x, grad, weight, mean, rstd):
        return NotImplemented
    order = image_order(x)
    grad, x, mean = in_order(grad, order), in_order(x, order), dense(mean)
    total, along = _column_sums("channel_sums", x, _by_channel(x), grad, x, mean)
    grad_x, grads = empty_like(x), ((along * rstd).astype(x.dtype), total.astype(x.dtype))
    args = (grad, x, dense(weight), mean, dense(rstd), *grads, grad_x, *_by_channel(x), frozen)
    over_elements("normalization.batch_norm_backward", x, x.size, *args)
    return grad_x, *grads


def _rows(x: Array, groups: int) -> Shape:
    """``(rows, n, groups, inner)`` of an ``(N, C, ...)`` array."""
    return len(x) * groups, x.size // (len(x) * groups), groups, math.prod(x.shape[2:])


def _row_norm(
    x: Array, weight: Array | None, bias: Array | None, shape: Shape, eps: float, centred: bool
) -> Any:
    """``shape`` is that of the statistics: ``(N,)`` or ``(N, groups)``."""
    if not suits(x, weight, bias):
        return NotImplemented
    results = fresh(x, *x.shape), fresh(x, *shape) if centred else None, fresh(x, *shape)
    sizes = _rows(x, math.prod(shape[1:]))
    args = (*map(dense, (x, weight, bias)), *results, *sizes, float(eps))
    over_rows("normalization.row_norm", x, sizes[0], sizes[1], *args)
    return results


def group_norm(x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float) -> Any:
    results = _row_norm(x, weight, bias, (len(x), groups), eps, True)
    if results is NotImplemented:
        return results
    return in_order(results[0], image_order(x)), *results[1:]


def group_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, spare: bool
) -> Any:
    if not suits(x, grad, weight, mean, rstd):
        return NotImplemented
    grad, x, weight, mean, rstd = dense(grad), dense(x), dense(weight), dense(mean), dense(rstd)
    grad_x, groups = fresh(x, *x.shape), rstd.size // len(x)
    sizes = _rows(x, groups)
    args = (grad, x, weight, mean, rstd, grad_x, *sizes)
    over_rows("normalization.row_norm_backward", x, sizes[0], sizes[1], *args)
    total, along = _column_sums("row_norm_sums", x, _by_channel(x), grad, x, mean, rstd, groups)
    return grad_x, along.astype(x.dtype), total.astype(x.dtype)
