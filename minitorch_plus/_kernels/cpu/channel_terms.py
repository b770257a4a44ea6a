"""From the sums of ``channel_norms`` to the terms of ``channel_maps``.

There is little arithmetic here, but NumPy would take a dozen calls for it. The channels of a set
are in groups of ``size``, which is 1 in a batch norm.
"""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..allocation import empty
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
    functions as fn,
    loop,
    when,
    width,
)
from .language.trace import F64
from .launching import packed, reals
from .runtime.kernel import kernel


def _or_else(values: Pointer, index: Value, default: float, number: Any) -> Value:
    value = Variable(constant(default, number))
    with when(values.exists):
        value.value = values[index]
    return value.value


@kernel
def _forward(
    task: Int, means: Numbers, variances: Numbers, weight: Numbers, bias: Numbers,
    terms: OutNumbers, mean: OutNumbers, rstd: OutNumbers, sets: Int, channels: Int, size: Int,
    eps: Double,
) -> None:  # fmt: skip
    count, number = sets * channels, terms.number
    for group in loop(count // size):
        members = group * size, group * size + size
        total, spread = (Variable(constant(0.0, F64)) for _ in range(2))
        for i in loop(*members):
            total.value += means[i].to(F64)
        mean[group] = centre = (total.value / size).to(number)
        for i in loop(*members):
            spread.value += ((means[i] - centre) * (means[i] - centre) + variances[i]).to(F64)
        rstd[group] = scale = 1.0 / fn.sqrt((spread.value / size).to(number) + eps)
        for i in loop(*members):
            terms[i], terms[count + i] = centre, scale * _or_else(weight, i % channels, 1.0, number)
            terms[2 * count + i] = _or_else(bias, i % channels, 0.0, number)


@kernel
def _backward(
    task: Int, totals: OutNumbers, mean: Numbers, rstd: Numbers, weight: Numbers, terms: OutNumbers,
    grad_weight: OutNumbers, grad_bias: OutNumbers, sets: Int, blocks: Int, channels: Int,
    size: Int, share_of_one: Double,
) -> None:  # fmt: skip
    count, pitch, number = sets * channels, columns.pitch(channels), terms.number
    for c in loop(channels):
        grad_weight[c] = grad_bias[c] = 0.0
    for s in loop(sets):
        sums = totals + s * blocks * 2 * pitch
        for at in loop(0, 2 * pitch, width()):
            sums.store(at, columns.add_blocks(sums + at, blocks, 2 * pitch))
        for first in loop(0, channels, size):
            group = (s * channels + first) // size
            shift, slope = (Variable(constant(0.0, number)) for _ in range(2))
            for c in loop(first, first + size):
                product = sums[pitch + c] * rstd[group]
                terms[count + s * channels + c] = scale = rstd[group] * _or_else(
                    weight, c, 1.0, number
                )
                grad_bias[c] += sums[c]
                grad_weight[c] += product
                shift.value -= sums[c] * scale
                slope.value -= product * scale
            for i in loop(group * size, group * size + size):
                terms[i], terms[2 * count + i] = mean[group], shift.value * share_of_one
                terms[3 * count + i] = slope.value * share_of_one * rstd[group]


@kernel
def _blend(
    task: Int, average: OutNumbers, value: Numbers, size: Int, keep: Double, take: Double
) -> None:
    for i in loop(size):
        average[i] = average[i] * keep + value[i] * take


def move_average(average: Array, value: Array, scale: float, momentum: float) -> Any:
    if not reals(average, value) or average.shape != value.shape or not average.flags.carray:
        return NotImplemented
    return _blend(1, average, packed(value), average.size, 1 - momentum, scale * momentum)


def forward(
    means: Array, variances: Array, weight: Array | None, bias: Array | None, size: int, eps: float
) -> list[Array]:
    """The terms, and each group's mean and rstd, from the (sets, channels) statistics."""
    sets, channels = means.shape
    shapes = (3, sets, channels), *[(sets, channels // size)] * 2
    found = [empty(shape, means.dtype) for shape in shapes]
    _forward(1, means, variances, packed(weight), packed(bias), *found, sets, channels, size, eps)
    return found


def backward(
    totals: Array, mean: Array, rstd: Array, weight: Array | None, channels: int, elements: int
) -> list[Array]:
    """The terms, and the gradients of the weight and the bias, for so many elements in all."""
    (sets, blocks), size = totals.shape[:2], channels // mean.shape[1]
    found = [empty(shape, totals.dtype) for shape in ((4, sets, channels), *[(channels,)] * 2)]
    arrays = totals, packed(mean), packed(rstd), packed(weight), *found
    _backward(1, *arrays, sets, blocks, channels, size, mean.size / elements)
    return found
