"""Pooling, channels-last, by a window's ``triples``. Backward gathers, so no two tasks collide."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...core.arrays import Array, Shape
from ..allocation import empty
from ..channels import channels_first, channels_last
from ..reference.window import Window
from .language import (
    Bytes,
    Floats,
    Int,
    Ints,
    OutBytes,
    OutFloats,
    Pointer,
    Value,
    Variable,
    lanes,
    loop,
    select,
    share,
    splat,
)
from .language.trace import I32
from .launching import floats, new, packed, task_count
from .runtime.kernel import exact_kernel
from .triples import INPUT, OUTPUT, sorted_triples

FEWEST_CHANNELS = 4


def _pixels(
    task: Value,
    tasks: Value,
    starts: Pointer,
    images: Value,
    rows: Value,
    sources: Value,
    channels: Value,
) -> Iterator[tuple[Value, Value | None, Value, Value, Value, Value]]:
    """For each vector of the result: its place, mask, image, row, and range of pairs."""
    for number in loop(*share(task, tasks, images * rows)):
        image, row = number // rows * sources * channels, number % rows
        for c, mask in lanes(channels):
            yield number * channels + c, mask, image + c, row, starts[row], starts[row + 1]


@exact_kernel
def _max(
    task: Int, tasks: Int, starts: Ints, pairs: Ints, images: Int, rows: Int, sources: Int,
    channels: Int, x: Floats, y: OutFloats, winners: OutBytes,
) -> None:  # fmt: skip
    for at, mask, image, _, start, stop in _pixels(
        task, tasks, starts, images, rows, sources, channels
    ):
        best, winner = Variable(splat(-math.inf)), Variable(splat(pairs[2 * start + 1].to(I32)))
        for pair in loop(start, stop):
            value = x.load(image + pairs[2 * pair] * channels, mask)
            wins = (value > best.value) | value.is_nan()
            best.value = select(wins, value, best.value)
            winner.value = select(wins, pairs[2 * pair + 1].to(I32), winner.value)
        y.store(at, best.value, mask)
        winners.store(at, winner.value, mask)


@exact_kernel
def _max_backward(
    task: Int, tasks: Int, starts: Ints, pairs: Ints, images: Int, rows: Int, sources: Int,
    channels: Int, grad: Floats, grad_x: OutFloats, winners: Bytes,
) -> None:  # fmt: skip
    for at, mask, image, _, start, stop in _pixels(
        task, tasks, starts, images, rows, sources, channels
    ):
        total = Variable(splat(0.0))
        for pair in loop(start, stop):
            source = image + pairs[2 * pair] * channels
            won = winners.load(source, mask).to(I32).equals(pairs[2 * pair + 1])
            total.value += select(won, grad.load(source, mask), 0.0)
        grad_x.store(at, total.value, mask)


@exact_kernel
def _average(
    task: Int, tasks: Int, starts: Ints, pairs: Ints, images: Int, rows: Int, sources: Int,
    channels: Int, x: Floats, y: OutFloats, divisors: Floats, *, backward: bool,
) -> None:  # fmt: skip
    for at, mask, image, row, start, stop in _pixels(
        task, tasks, starts, images, rows, sources, channels
    ):
        total = Variable(splat(0.0))
        for pair in loop(start, stop):
            value = x.load(image + pairs[2 * pair] * channels, mask)
            total.value += value / divisors[pairs[2 * pair]] if backward else value
        y.store(at, total.value if backward else total.value / divisors[row], mask)


def _suits(x: Array, size: Shape, window: Window) -> bool:
    batched = x.shape[2:] == size and x.shape[1] >= FEWEST_CHANNELS
    return batched and floats(x) and math.prod(window.kernel) <= 256


def _run(
    run: Callable[..., None], x: Array, window: Window, by: int, last: Array, **constants: bool
) -> Array:
    size = window.output if by == OUTPUT else window.size
    starts, pairs = sorted_triples(window, by)
    y = new(len(x), *size, x.shape[1])
    sizes = len(x), math.prod(size), math.prod(x.shape[2:]), x.shape[1]
    tasks = task_count(x.size + y.size, sizes[0] * sizes[1])
    run(tasks, tasks, starts, pairs, *sizes, channels_last(x), y, last, **constants)
    return channels_first(y)


def _like(x: Array, y: Array) -> Array:
    return packed(y) if x.flags.c_contiguous else y


def max_pool(x: Array, window: Window) -> Any:
    if not _suits(x, window.size, window) or not np.diff(sorted_triples(window, OUTPUT)[0]).all():
        return NotImplemented
    winners = empty((len(x), *window.output, x.shape[1]), np.uint8)
    return _like(x, _run(_max, x, window, OUTPUT, winners)), channels_first(winners)


def max_pool_backward(grad: Array, winners: Array, window: Window) -> Any:
    if not _suits(grad, window.output, window) or (winners.shape, winners.dtype) != (
        grad.shape,
        np.uint8,
    ):
        return NotImplemented
    return _run(_max_backward, grad, window, INPUT, channels_last(winners))


def _divisors(divisors: Array, window: Window) -> Array:
    return np.broadcast_to(divisors, window.output).astype(np.float32, order="C")


def avg_pool(x: Array, window: Window, divisors: Array) -> Any:
    if not _suits(x, window.size, window):
        return NotImplemented
    return _like(x, _run(_average, x, window, OUTPUT, _divisors(divisors, window), backward=False))


def avg_pool_backward(grad: Array, window: Window, divisors: Array) -> Any:
    if not _suits(grad, window.output, window):
        return NotImplemented
    return _run(_average, grad, window, INPUT, _divisors(divisors, window), backward=True)
