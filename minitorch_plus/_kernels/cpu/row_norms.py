"""Layer and RMS normalisation. A row stays in the cache for all the passes over it."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from ..widening import wide
from . import columns
from .language import (
    Double,
    Int,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    constant,
    either,
    functions as fn,
    lanes,
    loop,
    select,
    share,
    when,
)
from .launching import packed, reals, task_count
from .rows import TOGETHER, row_moments, row_sums
from .runtime.kernel import kernel


@kernel
def _forward(
    task: Int, tasks: Int, x: Numbers, weight: Numbers, bias: Numbers, y: OutNumbers,
    means: OutNumbers, rstds: OutNumbers, rows: Int, length: Int, eps: Double,
) -> None:  # fmt: skip
    zero = constant(0.0, x.number)
    for r in loop(*share(task, tasks, rows)):
        row, (centre, squares) = x + r * length, (Variable(zero) for _ in range(2))
        for centred in either(means.exists):
            if centred:
                centre.value, squares.value = row_moments(row, length, length)
                means[r] = centre.value
            else:
                (squares.value,) = row_sums(length, partial(_square, row), 1, x.number, TOGETHER)
        mean = centre.value
        rstds[r] = rstd = 1.0 / fn.sqrt(squares.value / length + eps)
        for at, mask in lanes(length):
            unit = (row.load(at, mask) - mean) * rstd
            y.store(
                r * length + at, unit * weight.load(at, mask) + bias.load_or_zero(at, mask), mask
            )


def _square(row: Pointer, at: Value, mask: Value | None) -> list[Value]:
    return [row.load(at, mask) * row.load(at, mask)]


@kernel
def _backward(
    task: Int, blocks: Int, grad: Numbers, x: Numbers, weight: Numbers, means: Numbers,
    rstds: Numbers, grad_x: OutNumbers, weight_totals: OutNumbers, bias_totals: OutNumbers,
    rows: Int, length: Int,
) -> None:  # fmt: skip
    totals = [first + task * columns.pitch(length) for first in (weight_totals, bias_totals)]
    for at, mask in lanes(length):
        for total in totals:
            total.store(at, 0.0, mask)
    for r in loop(*share(task, blocks, rows)):
        mean = Variable(constant(0.0, x.number))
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

    plain, along = row_sums(length, terms, 2, x.number)
    shift, slope = select(centred, plain / length, 0.0), along * rstd / length
    for at, mask in lanes(length):
        scaled = grad.load(at, mask) * weight.load(at, mask)
        grad_x.store(at, (scaled - shift - (x.load(at, mask) - mean) * slope) * rstd, mask)


def _or_ones(weight: Array | None, x: Array) -> Array:
    return np.ones(x.shape[-1], x.dtype) if weight is None else packed(weight)


def _fit(x: Array, *parameters: Array | None) -> bool:
    return reals(x, *parameters) and all(p is None or p.shape == x.shape[-1:] for p in parameters)


def layer_norm(
    x: Array, weight: Array | None, bias: Array | None, eps: float, centred: bool
) -> Any:
    if not _fit(x, weight, bias):
        return NotImplemented
    rows = x.size // (length := x.shape[-1])
    y, rstd = empty(x.shape, x.dtype), empty((rows,), wide(x.dtype))
    mean = empty(rstd.shape, rstd.dtype) if centred else None
    tasks = task_count(2 * x.size, rows)
    weight, bias = _or_ones(weight, x), packed(bias)
    _forward(tasks, tasks, packed(x), weight, bias, y, mean, rstd, rows, length, eps)
    return y, mean, rstd


def layer_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array | None, rstd: Array
) -> Any:
    if (
        not (_fit(x, weight) and reals(grad, mean, rstd))
        or grad.shape != x.shape
        or rstd.shape != x.shape[:1]
    ):
        return NotImplemented
    rows, length = x.shape
    grad_x, shape = empty(x.shape, x.dtype), columns.totals_shape(1, rows, length, 1)
    blocks, inputs = shape[1], (packed(grad), packed(x), _or_ones(weight, x))
    sums = [empty(shape if blocks > 1 else (length,), rstd.dtype) for _ in range(2)]
    _backward(blocks, blocks, *inputs, packed(mean), packed(rstd), grad_x, *sums, rows, length)
    return grad_x, *[columns.added(part, length)[0, 0] if blocks > 1 else part for part in sums]
