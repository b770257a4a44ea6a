"""Softmax: the maximum, the exponentials and their sum, while a line is in the cache."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import inverse_permutation
from ..allocation import empty
from .extremes import LARGEST
from .fold import Fold
from .folding import fold, foldable
from .language import Int, Numbers, OutNumbers, Pointer, Value, functions as fn, scratch
from .launching import packed, reals, task_count
from .line import STRIP, Line, lines
from .runtime.host import SCRATCH_BYTES
from .runtime.kernel import kernel

FEWEST_COLUMNS, TALLEST = 8, 2048  # other columns are better copied into rows
EXPONENTIALS = Fold(np.add, lambda x, peak, place: fn.exp_of_negative(x - peak))


def _normalise(line: Line, x: Pointer, y: Pointer, log: bool) -> None:
    # 16-bit results wait in float32, so that they are rounded once.
    terms, own = (y, line) if y.element == y.number else (scratch(), line.alone())
    peak = line.max(x)

    def exponential(place: Value, mask: Value | None) -> Value:
        value = fn.exp_of_negative(x.load(line.at(place), mask) - peak)
        if not log:
            terms.store(own.at(place), value, mask)
        return value

    total = line.sum(exponential, x.number)
    factor = fn.log(total) if log else 1.0 / total
    for place, mask in line.steps():
        if log:
            y.store(line.at(place), x.load(line.at(place), mask) - peak - factor, mask)
        else:
            y.store(line.at(place), terms.load(own.at(place), mask) * factor, mask)


@kernel
def _forward(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, sets: Int, length: Int, count: Int, *,
    log: bool, down: bool,
) -> None:  # fmt: skip
    for line in lines(task, tasks, sets, length, count, down):
        _normalise(line, x, y, log)


@kernel
def _backward(
    task: Int, tasks: Int, grad: Numbers, y: Numbers, grad_x: OutNumbers, sets: Int, length: Int,
    count: Int, *, log: bool, down: bool,
) -> None:  # fmt: skip
    def term(line: Line, place: Value, mask: Value | None) -> Value:
        g = grad.load(line.at(place), mask)
        return g if log else g * y.load(line.at(place), mask)

    for line in lines(task, tasks, sets, length, count, down):
        total = line.sum(functools.partial(term, line), y.number)
        for place, mask in line.steps():
            g, value = grad.load(line.at(place), mask), y.load(line.at(place), mask)
            slope = g - fn.exp_of_negative(value) * total if log else (g - total) * value
            grad_x.store(line.at(place), slope, mask)


def _along(run: Callable[..., None], log: bool, axis: int, *arrays: Array) -> Any:
    x = arrays[-1]
    if not x.ndim or not reals(*arrays) or arrays[0].shape != x.shape:
        return NotImplemented
    axis %= x.ndim
    length, count = x.shape[axis], math.prod(x.shape[axis + 1 :])
    if count > 1 and not (x.flags.c_contiguous and count >= FEWEST_COLUMNS and length <= TALLEST):
        order = (*range(axis), *range(axis + 1, x.ndim), axis)
        moved = [array.transpose(order) for array in arrays]
        return _along(run, log, -1, *moved).transpose(inverse_permutation(order))
    out, sets = empty(x.shape, x.dtype), x.size // (length * count)
    tasks = task_count(4 * x.size, sets * -(-count // STRIP))
    run(tasks, tasks, *map(packed, arrays), out, sets, length, count, log=log, down=count > 1)
    return out


def softmax(x: Array, axis: int) -> Any:
    if x.itemsize < 4 and 4 * x.shape[axis] > SCRATCH_BYTES:
        return NotImplemented
    return _along(_forward, False, axis, x)


def log_softmax(x: Array, axis: int) -> Any:
    return _along(_forward, True, axis, x)


def softmax_backward(grad: Array, y: Array, axis: int) -> Any:
    return _along(_backward, False, axis, grad, y)


def log_softmax_backward(grad: Array, y: Array, axis: int) -> Any:
    return _along(_backward, True, axis, grad, y)


def logsumexp(x: Array, axes: Shape) -> Any:
    if not (foldable(x, axes) and reals(x)):
        return NotImplemented
    peak = fold(LARGEST, x, axes, True)
    return np.where(np.isinf(peak), peak, np.log(fold(EXPONENTIALS, x, axes, True, peak)) + peak)
