"""Max and average pooling over the last dimensions. Results keep their input's memory order.

A kernel loops over the taps, or over the windows if those are fewer.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array, Shape, namespace
from ..._core.strides import memory_order
from ..allocation import empty, empty_like
from ..cuda.arithmetic import fmod
from ..widening import tunable_in_halves
from .summation import sum_axes
from .window import Window
from .window_maximum import winning_places


def tap_dtype(window: Window) -> np.dtype[Any]:
    """What holds the number of any tap."""
    return np.dtype(np.uint8 if math.prod(window.kernel) <= 256 else np.int32)


def _few_windows(window: Window) -> bool:
    return math.prod(window.output) < math.prod(window.kernel)


@tunable_in_halves
def max_pool(x: Array, window: Window) -> tuple[Array, Array]:
    """The maxima, and the number of the tap that won each.

    The first of equal values wins, but the last NaN beats everything. Padding never wins.
    """
    y = _resized(x, window.output, -np.inf if x.dtype.kind == "f" else np.iinfo(x.dtype).min)
    winners = empty_like(y, tap_dtype(window))
    winners[...] = _first_taps(window, namespace(x))
    has_nan = x.size and np.isnan(x.max())
    if _few_windows(window):
        numbers = namespace(x).arange(math.prod(window.kernel)).reshape(window.kernel)
        for output, taps, inputs in window.boxes():
            own = numbers[taps].ravel()
            values = x[inputs].reshape(*x.shape[: -numbers.ndim], len(own))
            shape = y[output].shape
            y[output] = values.max(-1).reshape(shape)
            winners[output] = own[winning_places(values)].reshape(shape)
        return y, winners
    for number, outputs, inputs in window.taps():
        best, record, values = y[outputs], winners[outputs], x[inputs]
        better = (values > best) | np.isnan(values) if has_nan else values > best
        np.maximum(record, better * winners.dtype.type(number), out=record)  # numbers only grow
        np.maximum(best, values, out=best)
    return y, winners


@tunable_in_halves
def max_pool_backward(grad: Array, winners: Array, window: Window) -> Array:
    """Sends each gradient to the input that won."""
    grad_x = _resized(winners, window.size, 0, grad.dtype)
    if _few_windows(window):
        xp = namespace(grad)
        numbers = xp.arange(math.prod(window.kernel)).reshape(window.kernel)
        for output, taps, inputs in window.boxes():
            grad_x[inputs] += xp.where(winners[output] == numbers[taps], grad[output], 0)
        return grad_x
    finite = np.isfinite(grad.sum())  # then a product, which is faster, selects just as well
    for number, outputs, inputs in window.taps():
        won, target = winners[outputs] == number, grad_x[inputs]
        target += won * grad[outputs] if finite else namespace(grad).where(won, grad[outputs], 0)
    return grad_x


def winner_indices(winners: Array, window: Window) -> Array:
    """Turns tap numbers into positions within each channel's flattened input."""
    xp = namespace(winners)
    indices = xp.zeros_like(winners, np.int64)
    for axis, start in enumerate(window.starts(xp)):
        tap = winners.astype(np.int64) // math.prod(window.kernel[axis + 1 :]) % window.kernel[axis]
        indices *= window.size[axis]
        indices += (start + tap * window.dilation[axis]).clip(0, window.size[axis] - 1)
    return indices


@tunable_in_halves
def avg_pool(x: Array, window: Window, divisors: Array) -> Array:
    """Each window's sum over its divisor. ``divisors`` has the shape ``window.output``."""
    y = _resized(x, window.output, 0)
    if _few_windows(window):
        for output, _, inputs in window.boxes():
            y[output] = sum_axes(x[inputs], tuple(range(x.ndim - len(window.size), x.ndim)), True)
    else:
        for _, outputs, inputs in window.taps():
            total = y[outputs]
            total += x[inputs]
    if x.dtype.kind == "i":
        return (y - fmod(y, divisors)) // divisors  # rounds towards zero
    y /= divisors
    return y


@tunable_in_halves
def avg_pool_backward(grad: Array, window: Window, divisors: Array) -> Array:
    """The transpose of ``avg_pool``: shares each value out over its window."""
    grad_x, share = _resized(grad, window.size, 0), grad / divisors
    by_boxes = ((output, inputs) for output, _, inputs in window.boxes())
    for outputs, inputs in by_boxes if _few_windows(window) else (t[1:] for t in window.taps()):
        target = grad_x[inputs]
        target += share[outputs]
    return grad_x


def window_counts(window: Window, include_padding: bool, xp: Any) -> Array:
    """How many elements each window holds. What hangs beyond the padding never counts."""
    counts: Array = 1  # type: ignore[assignment]  # an array after the first dimension
    for start, size, kernel, padding in zip(
        window.starts(xp), window.size, window.kernel, window.padding, strict=True
    ):
        margin = padding if include_padding else 0
        counts = counts * (np.minimum(start + kernel, size + margin) - np.maximum(start, -margin))
    return counts


def _first_taps(window: Window, xp: Any) -> Array:
    """The first tap of each window that is past the padding."""
    number: Array = 0  # type: ignore[assignment]  # an array after the first dimension
    for start, kernel, dilation in zip(
        window.starts(xp), window.kernel, window.dilation, strict=True
    ):
        number = number * kernel + np.maximum(-(start // dilation), 0)
    return number


def _resized(like: Array, spatial: Shape, value: float, dtype: Any = None) -> Array:
    shape = like.shape[: -len(spatial)] + spatial
    order = None if like.flags.c_contiguous else memory_order(like)
    array = empty(shape, dtype or like.dtype, namespace(like), order)
    array.fill(value)
    return array
