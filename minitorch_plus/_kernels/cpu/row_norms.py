"""Layer and RMS normalisation. A row stays in the cache for all the passes over it."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ..._core import Array
from . import columns
from .language import (
    Float,
    Floats,
    Int,
    OutFloats,
    Pointer,
    Value,
    Variable,
    either,
    functions as fn,
    lanes,
    loop,
    select,
    share,
    when,
)
from .language.trace import F32
from .launching import floats, new, packed, task_count
from .rows import row_moments, row_sum, row_sums
from .runtime.kernel import kernel


@kernel
def _forward(
    task: Int, tasks: Int, x: Floats, weight: Floats, bias: Floats, y: OutFloats, means: OutFloats,
    rstds: OutFloats, rows: Int, length: Int, eps: Float,
) -> None:  # fmt: skip
    for r in loop(*share(task, tasks, rows)):
        row, centre, squares = x + r * length, Variable(0.0), Variable(0.0)
        for centred in either(means.exists):
            if centred:
                centre.value, squares.value = (v.to(F32) for v in row_moments(row, length, length))
                means[r] = centre.value
            else:
                squares.value = row_sum(length, partial(_square, row))
        mean = centre.value
        rstds[r] = rstd = 1.0 / fn.sqrt(squares.value / length + eps)
        for at, mask in lanes(length):
            unit = (row.load(at, mask) - mean) * rstd
            y.store(r * length + at, unit * weight.load(at, mask) + bias.load(at, mask), mask)


def _square(row: Pointer, at: Value, mask: Value | None) -> Value:
    return row.load(at, mask) * row.load(at, mask)


@kernel
def _backward(
    task: Int, blocks: Int, grad: Floats, x: Floats, weight: Floats, means: Floats, rstds: Floats,
    grad_x: OutFloats, weight_totals: OutFloats, bias_totals: OutFloats, rows: Int, length: Int,
) -> None:  # fmt: skip
    totals = [first + task * columns.pitch(length) for first in (weight_totals, bias_totals)]
    for at, mask in lanes(length):
        for total in totals:
            total.store(at, 0.0, mask)
    for r in loop(*share(task, blocks, rows)):
        mean = Variable(0.0)
        with when(means.exists):
            mean.value = means[r]
        row_grad, row, out = (first + r * length for first in (grad, x, grad_x))
        _backward_row(
            row_grad, row, weight, mean.value, rstds[r], means.exists, out, totals, length
        )


def _backward_row(
    grad: Pointer, x: Pointer, weight: Pointer, mean: Value, rstd: Value, centred: Value,
    grad_x: Pointer, totals: list[Pointer], length: Value,
) -> None:  # fmt: skip
    def terms(at: Value, mask: Value | None) -> list[Value]:
        g, unit = grad.load(at, mask), (x.load(at, mask) - mean) * rstd
        for total, term in zip(totals, (g * unit, g), strict=True):
            total.store(at, total.load(at, mask) + term, mask)
        return [g * weight.load(at, mask), g * weight.load(at, mask) * unit]

    plain, along = row_sums(length, terms, 2)
    shift, slope = select(centred, plain / length, 0.0), along * rstd / length
    for at, mask in lanes(length):
        scaled = grad.load(at, mask) * weight.load(at, mask)
        grad_x.store(at, (scaled - shift - (x.load(at, mask) - mean) * slope) * rstd, mask)


def _or_filled(values: Array | None, length: int, default: float) -> Array:
    if values is None:
        return np.full(length, default, np.float32)
    ready = values.strides == (4,) and len(values) == length
    return values if ready else packed(values).reshape(length)


def layer_norm(
    x: Array, weight: Array | None, bias: Array | None, eps: float, centred: bool
) -> Any:
    if not floats(x, weight, bias):
        return NotImplemented
    rows = x.size // (length := x.shape[-1])
    y, mean, rstd = new(*x.shape), new(rows) if centred else None, new(rows)
    tasks = task_count(2 * x.size, rows)
    weight, bias = _or_filled(weight, length, 1), _or_filled(bias, length, 0)
    _forward(tasks, tasks, packed(x), weight, bias, y, mean, rstd, rows, length, eps)
    return y, mean, rstd


def layer_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array | None, rstd: Array
) -> Any:
    if (
        not floats(grad, x, weight, mean, rstd)
        or grad.shape != x.shape
        or rstd.shape != x.shape[:1]
    ):
        return NotImplemented
    rows, length = x.shape
    grad_x, totals = new(rows, length), columns.partial_totals(1, rows, length, 1)
    blocks, inputs = totals.shape[1], (packed(grad), packed(x), _or_filled(weight, length, 1))
    sums = (totals, new(*totals.shape)) if blocks > 1 else (new(length), new(length))
    _backward(blocks, blocks, *inputs, packed(mean), packed(rstd), grad_x, *sums, rows, length)
    return grad_x, *[columns.added(part, length)[0, 0] if blocks > 1 else part for part in sums]
