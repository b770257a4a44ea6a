"""Pooling, channels-last, by a window's ``triples``. Backward gathers, so no two tasks collide.

A max pool's backward scatters, plane by plane, if few channels would leave vectors half empty, or
if the windows are large. The numbers of the taps of those are ``wide``: int32, passed as bytes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import contiguous_strides
from ..allocation import empty
from ..channels import channels_first, channels_last
from ..offsets import offsets
from ..reference.copying import copy_into
from ..reference.pooling import tap_dtype
from ..reference.window import Window
from ..steps import constant_table
from ..table_cache import remembered
from .language import (
    Bytes,
    Int,
    Ints,
    Numbers,
    OutBytes,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    constant,
    lanes,
    loop,
    maximum,
    minimum,
    select,
    share,
    splat,
)
from .language.trace import I32, I64
from .launching import packed, reals, task_count
from .runtime.kernel import kernel
from .triples import INPUT, OUTPUT, Pairs, rows, sorted_triples

FEWEST_CHANNELS = 8  # with fewer, the images go side by side, to fill the vectors


def _pixels(
    task: Value, tasks: Value, table: Pointer, images: Value, sources: Value, channels: Value
) -> Iterator[tuple[Value, Value | None, Value, Value, Pairs]]:
    """For each vector of the result: its place, mask, image, row and pairs."""
    for number, image, row, pairs in rows(table, task, tasks, images):
        for c, mask in lanes(channels):
            yield number * channels + c, mask, image * sources * channels + c, row, pairs


@kernel
def _max(
    task: Int, tasks: Int, table: Ints, images: Int, sources: Int, channels: Int, x: Numbers,
    y: OutNumbers, winners: OutBytes, *, wide: bool,
) -> None:  # fmt: skip
    winners = winners.of(I32) if wide else winners
    for at, mask, image, _, pairs in _pixels(task, tasks, table, images, sources, channels):
        best, winner = Variable(splat(-math.inf, x.number)), Variable(splat(constant(-1, I32)))
        for source, tap in pairs():
            value = x.load(image + source * channels, mask)
            wins = (value > best.value) | value.is_nan() | (winner.value < 0)
            best.value = select(wins, value, best.value)
            winner.value = select(wins, tap.to(I32), winner.value)
        y.store(at, best.value, mask)
        winners.store(at, winner.value, mask)


@kernel
def _max_backward(
    task: Int, tasks: Int, table: Ints, images: Int, sources: Int, channels: Int, grad: Numbers,
    grad_x: OutNumbers, winners: Bytes,
) -> None:  # fmt: skip
    for at, mask, image, _, pairs in _pixels(task, tasks, table, images, sources, channels):
        total = Variable(splat(0, grad.number))
        for output, tap in pairs():
            source = image + output * channels
            won = winners.load(source, mask).to(I32).equals(tap)
            total.value += select(won, grad.load(source, mask), 0.0)
        grad_x.store(at, total.value, mask)


@kernel
def _scatter_to_winners(
    task: Int, tasks: Int, grad: Numbers, winners: Bytes, grad_x: OutNumbers, corners: Ints,
    taps: Ints, planes: Int, outputs: Int, sources: Int, last_tap: Int, *, wide: bool,
) -> None:  # fmt: skip
    """For row-major planes, a task to each. ``winners`` has the planes side by side."""
    winners = winners.of(I32) if wide else winners
    for plane in loop(*share(task, tasks, planes)):
        target = grad_x + plane * sources
        target.clear(sources)
        for output in loop(outputs):
            tap = maximum(minimum(winners[output * planes + plane].to(I64), last_tap), 0)
            source = maximum(minimum(corners[output] + taps[tap], sources - 1), 0)
            target[source] += grad[plane * outputs + output]


@kernel
def _average(
    task: Int, tasks: Int, table: Ints, images: Int, sources: Int, channels: Int, x: Numbers,
    y: OutNumbers, divisors: Numbers, *, backward: bool,
) -> None:  # fmt: skip
    for at, mask, image, row, pairs in _pixels(task, tasks, table, images, sources, channels):
        total = Variable(splat(0, x.number))
        for source, _ in pairs():
            value = x.load(image + source * channels, mask)
            total.value += value / divisors[source] if backward else value
        y.store(at, total.value if backward else total.value / divisors[row], mask)


def _suits(x: Array, size: Shape) -> bool:
    return x.shape[2:] == size and reals(x)


def _images_and_channels(x: Array) -> Shape:
    images, channels = x.shape[:2]
    return (images, channels) if channels >= FEWEST_CHANNELS else (1, images * channels)


def _side_by_side(x: Array) -> Array:
    return x.reshape(*_images_and_channels(x), *x.shape[2:])


def _run(
    run: Callable[..., None], x: Array, window: Window, by: int, last: Array, **constants: bool
) -> Array:
    size = window.output if by == OUTPUT else window.size
    shape, x = (*x.shape[:2], *size), _side_by_side(x)
    y, sizes = (
        empty((len(x), *size, x.shape[1]), x.dtype),
        (len(x), math.prod(x.shape[2:]), x.shape[1]),
    )
    tasks, table = (
        task_count(x.size + y.size, y.size // x.shape[1]),
        sorted_triples(window, by).table,
    )
    run(tasks, tasks, table, *sizes, channels_last(x), y, last, **constants)
    return channels_first(y).reshape(shape)


def _like(x: Array, y: Array) -> Array:
    if x.flags.c_contiguous:
        return packed(y)
    return channels_first(channels_last(y))


def max_pool(x: Array, window: Window) -> Any:
    if not _suits(x, window.size) or sorted_triples(window, OUTPUT).has_empty_row:
        return NotImplemented
    images, channels = _images_and_channels(x)
    winners = empty((images, *window.output, channels), tap_dtype(window))
    y = _like(x, _run(_max, x, window, OUTPUT, winners.view(np.uint8), wide=winners.itemsize > 1))
    winners = channels_first(winners).reshape(y.shape)
    return y, winners if x.flags.c_contiguous else _like(x, winners)


def max_pool_backward(grad: Array, winners: Array, window: Window) -> Any:
    fits = (winners.shape, winners.dtype) == (grad.shape, tap_dtype(window))
    if not fits or not _suits(grad, window.output):
        return NotImplemented
    if sorted_triples(window, OUTPUT).has_empty_row:
        return NotImplemented
    wide = winners.itemsize > 1
    if grad.shape[1] >= FEWEST_CHANNELS and not wide:
        return _run(_max_backward, grad, window, INPUT, channels_last(winners))
    side_by_side = channels_last(winners.reshape(1, -1, *window.output)).view(np.uint8)
    grad_x, (corners, taps) = empty((*grad.shape[:2], *window.size), grad.dtype), _places(window)
    planes = grad.size // len(corners)
    tasks, sizes = task_count(grad_x.size, planes), (len(corners), grad_x.size // planes)
    arrays = packed(grad), side_by_side, grad_x, corners, taps
    _scatter_to_winners(tasks, tasks, *arrays, planes, *sizes, len(taps) - 1, wide=wide)
    return grad_x


@remembered
def _places(window: Window) -> tuple[Array, Array]:
    """Where in a plane each window starts, padding included, and each tap from there."""
    steps = np.array(contiguous_strides(window.size))
    corners = offsets(window.output, tuple(steps * window.stride)) - steps @ window.padding
    taps = offsets(window.kernel, tuple(steps * window.dilation))
    return constant_table(corners), taps


def _divisors(divisors: Array, window: Window) -> Array:
    return copy_into(empty(window.output, divisors.dtype), divisors)


def avg_pool(x: Array, window: Window, divisors: Array) -> Any:
    if not _suits(x, window.size):
        return NotImplemented
    return _like(x, _run(_average, x, window, OUTPUT, _divisors(divisors, window), backward=False))


def avg_pool_backward(grad: Array, window: Window, divisors: Array) -> Any:
    if not _suits(grad, window.output):
        return NotImplemented
    return _run(_average, grad, window, INPUT, _divisors(divisors, window), backward=True)
