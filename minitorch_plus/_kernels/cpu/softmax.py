"""Softmax along rows: the maximum, the exponentials and their sum, while a row is in the cache."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..allocation import empty
from .extremes import LARGEST
from .fold import Fold
from .folding import fold, foldable
from .language import (
    Int,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    functions as fn,
    lanes,
    loop,
    scratch,
    share,
)
from .launching import packed, reals, task_count
from .rows import row_max, row_sum
from .runtime.host import SCRATCH_BYTES
from .runtime.kernel import kernel

EXPONENTIALS = Fold(np.add, lambda x, peak, place: fn.exp_of_negative(x - peak))


def exponentials(x: Pointer, peak: Value, length: Value, out: Pointer | None = None) -> Value:
    """The sum of ``exp(x - peak)``. The terms go to ``out``, if there is one."""

    def term(at: Value, mask: Value | None) -> Value:
        value = fn.exp_of_negative(x.load(at, mask) - peak)
        if out is not None:
            out.store(at, value, mask)
        return value

    return row_sum(length, term, x.number)


@kernel
def _forward(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, rows: Int, length: Int, *, log: bool
) -> None:
    for r in loop(*share(task, tasks, rows)):
        row, out = x + r * length, y + r * length
        terms = out if out.element == out.number else scratch()  # so that they are rounded once
        peak = row_max(row, length)
        total = exponentials(row, peak, length, None if log else terms)
        factor = fn.log(total) if log else 1.0 / total
        for at, mask in lanes(length):
            value = row.load(at, mask) - peak - factor if log else terms.load(at, mask) * factor
            out.store(at, value, mask)


@kernel
def _backward(
    task: Int,
    tasks: Int,
    grad: Numbers,
    y: Numbers,
    grad_x: OutNumbers,
    rows: Int,
    length: Int,
    *,
    log: bool,
) -> None:
    def term(start: Value, at: Value, mask: Value | None) -> Value:
        return (
            grad.load(start + at, mask)
            if log
            else grad.load(start + at, mask) * y.load(start + at, mask)
        )

    for r in loop(*share(task, tasks, rows)):
        total = row_sum(length, functools.partial(term, r * length), y.number)
        for at, mask in lanes(r * length, r * length + length):
            g, value = grad.load(at, mask), y.load(at, mask)
            grad_x.store(
                at, g - fn.exp_of_negative(value) * total if log else (g - total) * value, mask
            )


def _by_rows(run: Callable[..., None], log: bool, axis: int, *arrays: Array) -> Any:
    shape = arrays[0].shape
    if not shape or not reals(*arrays) or arrays[-1].shape != shape:
        return NotImplemented
    if axis % len(shape) < len(shape) - 1:
        moved = [np.moveaxis(array, axis, -1) for array in arrays]
        return np.moveaxis(_by_rows(run, log, -1, *moved), -1, axis)
    out = empty(shape, arrays[-1].dtype)
    count = out.size // shape[-1]
    tasks = task_count(4 * out.size, count)
    run(tasks, tasks, *map(packed, arrays), out, count, shape[-1], log=log)
    return out


def softmax(x: Array, axis: int) -> Any:
    if x.itemsize < 4 and 4 * x.shape[axis] > SCRATCH_BYTES:
        return NotImplemented
    return _by_rows(_forward, False, axis, x)


def log_softmax(x: Array, axis: int) -> Any:
    return _by_rows(_forward, True, axis, x)


def softmax_backward(grad: Array, y: Array, axis: int) -> Any:
    return _by_rows(_backward, False, axis, grad, y)


def log_softmax_backward(grad: Array, y: Array, axis: int) -> Any:
    return _by_rows(_backward, True, axis, grad, y)


def logsumexp(x: Array, axes: Shape) -> Any:
    if not (foldable(x, axes) and reals(x)):
        return NotImplemented
    peak = fold(LARGEST, x, axes, True)
    return np.where(np.isinf(peak), peak, np.log(fold(EXPONENTIALS, x, axes, True, peak)) + peak)
