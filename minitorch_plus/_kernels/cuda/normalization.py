"""Batch and group norm, as formulas: one that is summed, and one that writes the result.

Both see images as ``(N, groups, channels of a group, pixels)``, in either layout. Batch norm has a
group for each channel. Its statistics cover the first and last axes; group norm's, the last two.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Shape, namespace
from ..._core.arrays import MaybeArray
from ..allocation import empty, empty_like
from ..ir import Changing
from ..widening import wide
from .elementwise import map_formula
from .launch import floats
from .layouts import image_order, in_order
from .summation import sum_terms

OVER_BATCH, OVER_GROUP = (0, 3), (2, 3)


def batch_norm(x: Array, weight: Array | None, bias: Array | None, eps: float) -> Any:
    if not floats(x):
        return NotImplemented
    x = in_order(x, image_order(x))
    mean, variance, rstd = _statistics(_grouped(x, x.shape[1]), OVER_BATCH, eps)
    return _normalized(x, weight, bias, mean, rstd), mean.ravel(), variance.ravel()


def batch_norm_frozen(
    x: Array, weight: Array | None, bias: Array | None, mean: Array, rstd: Array
) -> Any:
    if not floats(x):
        return NotImplemented
    statistics = (_by_channel(values, len(mean)) for values in (mean, rstd))
    return _normalized(in_order(x, image_order(x)), weight, bias, *statistics)


def group_norm(x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float) -> Any:
    if not floats(x):
        return NotImplemented
    x = in_order(x, image_order(x))
    mean, _, rstd = _statistics(_grouped(x, groups), OVER_GROUP, eps)
    return _normalized(x, weight, bias, mean, rstd), mean[..., 0, 0], rstd[..., 0, 0]


def batch_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, frozen: bool, spare: bool
) -> Any:
    if not floats(x, grad):
        return NotImplemented
    result, grad_x, grad, x = _for_backward(grad, x, len(mean))
    weight = _by_channel(weight, x.shape[1])
    mean, rstd = (_by_channel(values, x.shape[1]) for values in (mean, rstd))
    total, along = _slope_sums(grad, x, mean, rstd, None, OVER_BATCH)
    sums = [None, None] if frozen else [total, along]
    map_formula(grad_x, _slope, [grad, x, mean, rstd, None, weight, *sums, total.size / x.size])
    return result, along.ravel(), total.ravel()


def group_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, spare: bool
) -> Any:
    if not floats(x, grad):
        return NotImplemented
    result, grad_x, grad, x = _for_backward(grad, x, mean.shape[1])
    weight, mean, rstd = (
        _by_channel(weight, x.shape[1]),
        mean[..., None, None],
        rstd[..., None, None],
    )
    sums = _slope_sums(grad, x, mean, rstd, weight, OVER_GROUP)
    map_formula(grad_x, _slope, [grad, x, mean, rstd, weight, None, *sums, mean.size / x.size])
    total, along = _slope_sums(grad, x, mean, rstd, None, OVER_BATCH)
    return result, along.ravel(), total.ravel()


def move_average(average: Array, value: Array, scale: float, momentum: float) -> Any:
    moved = map_formula(average, _moved, [average, value, 1.0 - momentum, float(scale * momentum)])
    return moved if moved is NotImplemented else None


def _slope_sums(
    grad: Array, x: Array, mean: Array, rstd: Array, weight: Array | None, axes: Shape
) -> list[Array]:
    """The sums of ``grad * weight``, and of that times the normalised ``x``. All broadcast."""
    totals = _totals(2, x, axes, wide(x.dtype))
    sum_terms(_add_slopes, totals, grad, x, mean, rstd, weight)
    return totals


def _grouped(x: Array, groups: int) -> Array:
    """A view, if ``x`` is dense in either layout."""
    return x.reshape(len(x), groups, x.shape[1] // groups, -1)


def _by_channel(values: MaybeArray, groups: int) -> MaybeArray:
    return None if values is None else values.reshape(1, groups, -1, 1)


def _totals(count: int, x: Array, axes: Shape, dtype: Any) -> list[Array]:
    shape = [1 if axis in axes else size for axis, size in enumerate(x.shape)]
    return [empty(shape, dtype, namespace(x)) for _ in range(count)]


def _statistics(x: Array, axes: Shape, eps: float) -> list[Array]:
    """The mean, the variance and ``rstd``."""
    # Measured from one of their own values, the sums don't cancel around a large mean.
    centre = x[tuple([slice(1 if axis in axes else None) for axis in range(x.ndim)])]
    sums, found = _totals(2, x, axes, np.float64), _totals(3, x, axes, wide(x.dtype))
    sum_terms(_add_moments, sums, x, centre)
    numbers = float(x.size // centre.size), float(eps)
    map_formula(found[2], _from_moments, [*found[:2], *sums, centre, *numbers])
    return found


def _normalized(x: Array, weight: Array | None, bias: Array | None, *statistics: Array) -> Array:
    y, groups = empty_like(x), statistics[0].shape[1]
    affine = _by_channel(weight, groups), _by_channel(bias, groups)
    map_formula(_grouped(y, groups), _affine, [_grouped(x, groups), *statistics, *affine])
    return y


def _for_backward(grad: Array, x: Array, groups: int) -> tuple[Array, ...]:
    """Memory for the input's gradient; then it, ``grad`` and ``x``, grouped and in one layout."""
    order = image_order(x)
    grad, x = in_order(grad, order), in_order(x, order)
    result = empty_like(x)
    return result, *[_grouped(images, groups) for images in (result, grad, x)]


# The formulas.


def _add_moments(total: Array, squares: Array, x: Array, centre: Array) -> None:
    deviation = x.astype(np.float64) - centre
    total += deviation
    squares += deviation * deviation


def _from_moments(
    mean: Array,
    variance: Array,
    total: Array,
    squares: Array,
    centre: Array,
    count: Changing,
    eps: Changing,
) -> Array:
    """Writes the mean and the variance, and gives ``rstd``."""
    shift = total / count
    mean[...], variance[...] = centre + shift, squares / count - shift * shift
    return 1 / np.sqrt(variance + eps)


def _times(x: Array, weight: Array | None) -> Array:
    return x if weight is None else x * weight


def _affine(x: Array, mean: Array, rstd: Array, weight: Array | None, bias: Array | None) -> Array:
    y = _times((x - mean) * rstd, weight)
    return y if bias is None else y + bias


def _add_slopes(
    total: Array, along: Array, grad: Array, x: Array, mean: Array, rstd: Array, weight: Any
) -> None:
    slope = _times(grad, weight)
    total += slope
    along += slope * ((x - mean) * rstd)


def _slope(
    grad: Array,
    x: Array,
    mean: Array,
    rstd: Array,
    inner_weight: Array | None,
    outer_weight: Array | None,
    total: Array | None,
    along: Array,
    share: Changing,
) -> Array:
    """The input's gradient. An outer weight is one that is constant where a statistic is."""
    slope = _times(grad, inner_weight)
    if total is not None:
        slope = slope - (total + (x - mean) * rstd * along) * share
    return _times(slope * rstd, outer_weight)


def _moved(average: Array, value: Array, kept: Changing, taken: Changing) -> Array:
    return average * kept + value * taken
