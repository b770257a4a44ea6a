"""Batch, layer, RMS and group normalisation.

Each forward kernel also returns its statistics, which its backward kernel takes: the ``mean``, and
``rstd``, which is ``1 / sqrt(variance + eps)``. ``weight`` and ``bias`` are 1-d, or None. Each
backward kernel returns the gradients of the input, the weight and the bias. If ``grad`` is
``spare``, a kernel may overwrite it.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array, Shape, namespace
from ..._core.arrays import MaybeArray
from ..allocation import empty, empty_like, zeros
from ..dispatch import tunable
from ..widening import tunable_in_halves, wide
from . import row_formulas
from .copying import copy_into
from .row_maps import map_rows
from .summation import sum_axes


@tunable_in_halves
def batch_norm(
    x: Array, weight: Array | None, bias: Array | None, eps: float
) -> tuple[Array, Array, Array]:
    """For ``(N, C, *)``: the result, and each channel's mean and biased variance."""
    y, mean, variance = _deviations(x, _all_but_channels(x))
    mean, variance = mean.ravel(), variance.ravel()
    scale = (variance + eps) ** -0.5
    y *= _per_channel(scale if weight is None else scale * weight, x)
    return _affine(y, None, _per_channel(bias, x)), mean, variance


@tunable_in_halves
def batch_norm_frozen(
    x: Array, weight: Array | None, bias: Array | None, mean: Array, rstd: Array
) -> Array:
    """Like ``batch_norm``, with statistics that are given."""
    scale = rstd if weight is None else rstd * weight
    return _affine(_minus(x, _per_channel(mean, x)), _per_channel(scale, x), _per_channel(bias, x))


@tunable_in_halves
def batch_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, frozen: bool, spare: bool
) -> tuple[Array, Array, Array]:
    """The backward pass of ``batch_norm`` or, if ``frozen``, of ``batch_norm_frozen``."""
    axes = _all_but_channels(x)
    grad_x = _minus(x, _per_channel(mean, x))
    grad_bias = sum_axes(grad, axes, False)
    if not x.size:
        return grad_x, grad_bias, grad_bias.copy()
    grad_weight = sum_axes(_times(grad_x, grad), axes, False) * rstd
    scale = _per_channel(rstd if weight is None else rstd * weight, x)
    if frozen:
        return np.multiply(grad, scale, out=grad_x), grad_weight, grad_bias
    count = x.size // x.shape[1]
    grad_x *= _per_channel(grad_weight * rstd / -count, x)
    grad_x -= _per_channel(grad_bias / count, x)
    grad_x += grad
    grad_x *= scale
    return grad_x, grad_weight, grad_bias


@tunable
def move_average(average: Array, value: Array, scale: float, momentum: float) -> None:
    """Moves a running statistic the fraction ``momentum`` of the way to ``value * scale``."""
    kept = average.astype(value.dtype, copy=False) * (1 - momentum)
    copy_into(average, kept + value * (scale * momentum))


def layer_norm(
    x: Array, weight: Array | None, bias: Array | None, eps: float, centred: bool
) -> tuple[Array, Array | None, Array]:
    """Normalises along the last axis. RMS norm is not ``centred``, and has None for a mean."""
    xp, column, new = namespace(x), (*x.shape[:-1], 1), empty if x.size else zeros
    y, rstd = empty(x.shape, x.dtype, xp), new(column, wide(x.dtype), xp)
    mean = new(column, rstd.dtype, xp) if centred else None
    if x.size:
        operands = x, x[..., :1], weight, bias, eps, x.shape[-1], mean, rstd
        map_rows(y, row_formulas.layer_norm, operands)
    return y, None if mean is None else mean.ravel(), rstd.ravel()


def layer_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array | None, rstd: Array
) -> tuple[Array, Array, Array]:
    """The backward pass of ``layer_norm``, for a matrix."""
    xp, length = namespace(x), x.shape[1]
    grad_x, grads = empty(x.shape, x.dtype, xp), [empty((length,), rstd.dtype, xp) for _ in "wb"]
    statistics = None if mean is None else mean[:, None], rstd[:, None]
    map_rows(
        grad_x, row_formulas.layer_norm_backward, (grad, x, weight, *statistics, length, *grads)
    )
    return grad_x, grads[0], grads[1]


@tunable_in_halves
def group_norm(
    x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float
) -> tuple[Array, Array, Array]:
    """Normalises groups of channels of ``(N, C, *)``. The statistics are ``(N, groups)``."""
    y, mean, variance = _deviations(_grouped(x, groups), (2, 3))
    rstd = (variance + eps) ** -0.5
    y *= rstd
    y = _affine(y.reshape(x.shape), _per_channel(weight, x), _per_channel(bias, x))
    return y, mean[..., 0, 0], rstd[..., 0, 0]


@tunable_in_halves
def group_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, spare: bool
) -> tuple[Array, Array, Array]:
    """The backward pass of ``group_norm``."""
    groups, rstd = mean.shape[1], rstd[..., None, None]
    grad = _grouped(grad, groups)
    unit = _minus(_grouped(x, groups), mean[..., None, None])
    unit *= rstd
    grad_weight = sum_axes(_times(unit, grad), (0, 3), False).ravel()
    scaled = grad if weight is None else _times(grad, weight.reshape(*grad.shape[1:3], 1))
    grad_x = _through_statistics(scaled, unit, rstd, (2, 3), True)
    return grad_x.reshape(x.shape), grad_weight, sum_axes(grad, (0, 3), False).ravel()


def _deviations(x: Array, axes: Shape) -> tuple[Array, Array, Array]:
    """``x - mean``, the mean and the variance, exact for a constant and around a large mean."""
    first = x[tuple(slice(1 if a in axes else None) for a in range(x.ndim))] if x.size else 0
    mean = _mean(_minus(x, first), axes) + first
    deviations = _minus(x, mean)
    rest = _mean(deviations, axes)  # what rounding left of the mean
    deviations -= rest
    return deviations, mean + rest, _mean(_times(deviations, deviations), axes)


def _through_statistics(grad: Array, unit: Array, rstd: Array, axes: Shape, centred: bool) -> Array:
    """Overwrites the normalised values ``unit`` with the input's gradient, given their own."""
    unit *= -_mean(_times(unit, grad), axes)
    if centred:
        unit -= _mean(grad, axes)
    unit += grad
    unit *= rstd
    return unit


def _affine(y: Array, weight: Array | None, bias: Array | None) -> Array:
    if weight is not None:
        y *= weight
    if bias is not None:
        y += bias
    return y


def _mean(x: Array, axes: Shape) -> Array:
    return sum_axes(x, axes, True) / math.prod([x.shape[axis] for axis in axes])


def _minus(x: Array, other: Array | int) -> Array:
    return np.subtract(x, other, out=empty_like(x))


def _times(x: Array, other: Array) -> Array:
    return np.multiply(x, other, out=empty_like(x))


def _all_but_channels(x: Array) -> Shape:
    return (0, *range(2, x.ndim))


def _per_channel(values: MaybeArray, x: Array) -> MaybeArray:
    return None if values is None else values.reshape(len(values), *[1] * (x.ndim - 2))


def _grouped(x: Array, groups: int) -> Array:
    return x.reshape(len(x), groups, x.shape[1] // groups, math.prod(x.shape[2:]))
