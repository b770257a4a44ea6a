"""Variances along rows, and the Euclidean norm, which gradient clipping takes of each parameter."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array, Shape
from .language import (
    Floats,
    Int,
    OutDoubles,
    Pointer,
    Value,
    Variable,
    lane_sum,
    lanes,
    loop,
    select,
    share,
    splat,
)
from .language.trace import F64
from .launching import floats, task_count
from .runtime.kernel import kernel
from .summation import SHORTEST, sum_of_squares, total

__all__ = ["squared_deviations", "sum_of_squares", "vector_norm"]


def _power_sum(row: Pointer, length: Value, centre: Value, squares: bool) -> Value:
    running = Variable(splat(0.0).to(F64))
    for at, mask in lanes(length):
        deviation = row.load(at, mask).to(F64) - centre
        deviation = deviation if mask is None else select(mask, deviation, 0.0)
        running.value += deviation * deviation if squares else deviation
    return lane_sum(running.value)


@kernel
def _squared_deviations(
    task: Int, tasks: Int, x: Floats, out: OutDoubles, rows: Int, length: Int
) -> None:
    for r in loop(*share(task, tasks, rows)):
        row = x + r * length
        first = row[0].to(F64)
        mean = first + _power_sum(row, length, first, False) / length
        out[r] = _power_sum(row, length, mean, True)


def squared_deviations(x: Array, axes: Shape, keepdims: bool) -> Any:
    kept = x.ndim - len(axes)
    length, trailing = math.prod(x.shape[kept:]), axes == tuple(range(kept, x.ndim))
    if not (trailing and length >= SHORTEST and floats(x) and x.flags.c_contiguous):
        return NotImplemented
    out = np.empty(x.shape[:kept] + (1,) * (len(axes) * keepdims))
    tasks = task_count(x.size, out.size)
    _squared_deviations(tasks, tasks, x, out, out.size, length)
    return out


def vector_norm(x: Array, p: float, axes: Shape, keepdims: bool) -> Any:
    squares = total(x, axes, keepdims, squares=True) if p == 2 else NotImplemented
    return squares if squares is NotImplemented else np.sqrt(squares)
