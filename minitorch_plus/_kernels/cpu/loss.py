"""Losses in one pass each way. Cross-entropy never stores the log-probabilities."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from ..._core import Array
from ..._core.strides import memory_order
from ..allocation import empty
from ..reference.copying import fill
from ..rehearsal import rehearsed
from ..steps import constant_table
from ..widening import wide
from .folding import SMALL
from .language import (
    Bytes,
    Double,
    Int,
    Ints,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    functions as fn,
    lanes,
    loop,
    maximum,
    minimum,
    select,
    share,
    when,
)
from .launching import packed, reals, task_count
from .rows import row_max, row_sum
from .runtime.kernel import kernel


@kernel
def _forward(
    task: Int, tasks: Int, x: Numbers, target: Ints, weight: Numbers, kept: Bytes,
    losses: OutNumbers, statistics: OutNumbers, rows: Int, classes: Int, smoothing: Double, *,
    smooths: bool,
) -> None:  # fmt: skip
    def exponential(row: Pointer, peak: Value, at: Value, mask: Value | None) -> Value:
        return fn.exp_of_negative(row.load(at, mask) - peak)

    def surprise(
        row: Pointer, peak: Value, log_total: Value, at: Value, mask: Value | None
    ) -> Value:
        return (log_total - (row.load(at, mask) - peak)) * weight.load(at, mask)

    for r in loop(*share(task, tasks, rows)):
        row, right = x + r * classes, _clamped(target[r], classes)
        statistics[r] = peak = row_max(row, classes)
        total = row_sum(classes, functools.partial(exponential, row, peak), x.number)
        statistics[rows + r] = log_total = fn.log(total)
        loss = (log_total - (row[right] - peak)) * weight[right]
        if smooths:
            uniform = row_sum(classes, functools.partial(surprise, row, peak, log_total), x.number)
            loss = loss * (1.0 - smoothing) + uniform * smoothing / classes
        losses[r] = select(kept[r].differs(0), loss, 0.0)


@kernel
def _total(task: Int, losses: Numbers, divisor: Numbers, total: OutNumbers, count: Int) -> None:
    total[0] = _divided(row_sum(count, losses.load, losses.number), divisor)


def _divided(number: Value, divisor: Pointer) -> Value:
    quotient = Variable(number)
    with when(divisor.exists):
        quotient.value = number / divisor[0]
    return quotient.value


@kernel
def _backward(
    task: Int, tasks: Int, x: Numbers, target: Ints, weight: Numbers, kept: Bytes,
    statistics: Numbers, grad: Numbers, divisor: Numbers, grad_x: OutNumbers, grad_step: Int,
    rows: Int, classes: Int, smoothing: Double,
) -> None:  # fmt: skip
    all_weights = row_sum(classes, weight.load, x.number)
    for r in loop(*share(task, tasks, rows)):
        row, out, right = x + r * classes, grad_x + r * classes, _clamped(target[r], classes)
        scale = select(kept[r].differs(0), _divided(grad[r * grad_step], divisor), 0.0)
        on_target = scale * weight[right] * (1.0 - smoothing)
        on_all = scale * smoothing / classes
        terms = statistics[r], statistics[rows + r], on_target + on_all * all_weights, on_all
        for at, mask in lanes(classes):
            out.store(at, _slope(row.load(at, mask), weight.load(at, mask), *terms), mask)
        out[right] = _slope(row[right], weight[right], *terms) - on_target


def _slope(
    logit: Value, weight: Value, peak: Value, log_total: Value, total: Value, on_all: Value
) -> Value:
    return fn.exp_of_negative(logit - peak - log_total) * total - weight * on_all


def _clamped(index: Value, count: Value) -> Value:
    """Targets were checked, but another thread could have written to them since."""
    return maximum(minimum(index, count - 1), 0)


def _inputs(x: Array, target: Array, weight: Array | None) -> tuple[Array, ...] | None:
    if not reals(x, weight) or target.shape != x.shape[:1]:
        return None
    if weight is None:
        weight = empty(x.shape[1:], wide(x.dtype))
        fill(weight, 1)
    if not (target.dtype == np.int64 and target.flags.c_contiguous):
        target = target.astype(np.int64)
    return packed(x), target, packed(weight).reshape(x.shape[1])


@rehearsed
def cross_entropy(
    x: Array, target: Array, kept: Array, weight: Array | None, smoothing: float
) -> Any:
    if (inputs := _inputs(x, target, weight)) is None:
        return NotImplemented
    losses, statistics = (empty(shape, wide(x.dtype)) for shape in ((len(x),), (2, len(x))))
    tasks = task_count(4 * x.size, len(x))
    arrays = *inputs, packed(kept).view(np.uint8), losses, statistics
    _forward(tasks, tasks, *arrays, *x.shape, smoothing, smooths=bool(smoothing))
    return losses, statistics


def total(losses: Array, divisor: Array | None) -> Any:
    if not reals(losses):
        return NotImplemented
    _total(1, packed(losses), divisor, found := empty((), losses.dtype), losses.size)
    return found


@rehearsed
def cross_entropy_backward(
    x: Array, target: Array, kept: Array, weight: Array | None, smoothing: float, statistics: Array,
    grad: Array, divisor: Array | None,
) -> Any:  # fmt: skip
    inputs, each = _inputs(x, target, weight), (len(x),)
    fits = kept.shape == each and statistics.shape == (2, *each) and grad.shape in ((), each)
    if inputs is None or not (fits and reals(grad, statistics, divisor)):
        return NotImplemented
    grad_x, tasks = empty(x.shape, x.dtype), task_count(4 * x.size, len(x))
    saved = packed(kept).view(np.uint8), packed(statistics), packed(grad), divisor
    _backward(tasks, tasks, *inputs, *saved, grad_x, grad.ndim, *x.shape, smoothing)
    return grad_x


@kernel
def _squared_error(
    task: Int, tasks: Int, x: Numbers, target: Numbers, parts: OutNumbers, size: Int, limit: Double,
    scale: Double,
) -> None:  # fmt: skip
    start, stop = share(task, tasks, size)

    def term(at: Value, mask: Value | None) -> Value:
        gap = abs(x.load(start + at, mask) - target.load(start + at, mask))
        return select(gap > limit, (gap * 2.0 - limit) * (limit * scale), gap * scale * gap)

    parts[task] = row_sum(stop - start, term, x.number)


@kernel
def _squared_error_backward(
    task: Int, tasks: Int, x: Numbers, target: Numbers, grad: Numbers, grad_x: OutNumbers,
    size: Int, limit: Double, slope: Double,
) -> None:  # fmt: skip
    scale = grad[0] * slope
    for at, mask in lanes(*share(task, tasks, size)):
        difference = x.load(at, mask) - target.load(at, mask)
        grad_x.store(at, minimum(maximum(difference, -limit), limit) * scale, mask)


def _in_one_order(x: Array, target: Array) -> list[Array]:
    order = memory_order(x)
    return [packed(array.transpose(order)) for array in (x, target)]


def squared_error(x: Array, target: Array, limit: float, scale: float, count: int) -> Any:
    if x.size < SMALL or not reals(x, target) or x.shape != target.shape:
        return NotImplemented
    parts = empty((tasks := task_count(x.size, x.size),), wide(x.dtype))
    _squared_error(tasks, tasks, *_in_one_order(x, target), parts, x.size, limit, scale)
    return total(parts, constant_table(count, parts.dtype))


def squared_error_backward(x: Array, target: Array, limit: float, grad: Array, slope: float) -> Any:
    if x.size < SMALL or grad.ndim or not reals(x, target, grad) or x.shape != target.shape:
        return NotImplemented
    order, tasks = memory_order(x), task_count(x.size, x.size)
    grad_x = empty(x.shape, x.dtype, np, order)
    arrays = *_in_one_order(x, target), grad, grad_x.transpose(order)
    _squared_error_backward(tasks, tasks, *arrays, x.size, limit, slope)
    return grad_x
