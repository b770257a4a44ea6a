"""Winograd's changes of basis, a vector of channels at a time, as parts of kernels.

The matrices are known while recording, so their zeros cost nothing and their ones need no product.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from ...._core import Array
from ...allocation import LINE
from ...reference.convolution.winograd_transforms import Transform, is_lopsided, matrix
from ..language import (
    Pointer,
    Value,
    Variable,
    either,
    first_lanes,
    lane_sum,
    loop,
    maximum,
    minimum,
    scratch,
    select,
    splat,
    transpose,
    when,
    width,
)
from ..language.value import Operand
from .tiling import SPARE, ZEROS, Tiling
from .transformed import Transformed

TAPS = 9
ROWS_AHEAD = 8  # by which filters are asked for in advance


def _combination(weights: Sequence[float], values: Sequence[Value]) -> Value:
    terms = [(float(w), v) for w, v in zip(weights, values, strict=True) if w]
    (weight, total), *rest = sorted(terms, key=lambda term: term[0] != 1)
    total = total if weight == 1 else total * weight
    for weight, value in rest:
        term = value if abs(weight) == 1 else value * abs(weight)
        total = total + term if weight > 0 else total - term
    return total


def _both_sides(by: Array, read: Callable[[int], Value]) -> Iterator[tuple[int, Value]]:
    """The numbered elements of ``by @ square @ by.T``, where ``read`` gives the square's."""
    count, side = by.shape
    half = []
    for i in range(side):
        row = [read(i * side + j) for j in range(side)]
        half.append([_combination(weights, row) for weights in by])
    for j, column in enumerate(zip(*half, strict=True)):
        for i, weights in enumerate(by):
            yield i * count + j, _combination(weights, column)


def _into(by: Array, read: Callable[[int], Value], start: Pointer, point_step: Operand) -> None:
    for point, value in _both_sides(by, read):
        start.store(point * point_step, value)


def _out_of(by: Array, start: Pointer, point_step: Operand, poison: Variable) -> list[Value]:
    """The square in the plain basis. ``poison`` becomes NaN unless all its values are finite."""
    values = dict(_both_sides(by.T, lambda point: start.load(point * point_step)))
    poison.value += functools.reduce(Value.__add__, values.values()) * 0.0
    return [values[index] for index in sorted(values)]


def _report(poison: Variable, spoilt: Pointer) -> None:
    with when(lane_sum(poison.value).is_nan()):
        spoilt[0] = 1


def _load(pixel: Callable[[int], Pointer], at: Value, mask: Value, index: int) -> Value:
    return pixel(index).load(at, mask)


def _prefetch_below(
    images: Tiling, pixel: Callable[[int], Pointer], c: Value, m: int, side: int
) -> None:
    """Asks for the new pixels of the tile below: the hardware can't follow so many rows."""
    with when((c % LINE).equals(0)):
        below = c + images.breadth * images.channels * m
        for i, j in itertools.product(range(side - m, side), range(m)):
            pixel(i * side + j + (side - m) // 2).prefetch(below)


def from_images(
    images: Tiling, first: Value, rows: Sequence[Operand], tiles: Transformed, transform: Transform
) -> None:
    """Fills a range of ``rows``, of which row 0 is tile ``first``. Spare lanes become zero."""
    by = matrix(transform)
    for c in loop(0, images.channels, width()):
        scratch().store(ZEROS + c, 0.0)
    for row in loop(*rows):
        pixel = images.locate(first + row, transform[1], by.shape[1], ZEROS)
        for c in loop(0, images.channels, width()):
            _prefetch_below(images, pixel, c, transform[1], by.shape[1])
            read = functools.partial(_load, pixel, c, first_lanes(images.channels - c))
            _into(by, read, tiles.at(row, c), tiles.point_step)


def to_images(
    tiles: Transformed, count: Value, images: Tiling, first: Value, columns: Value, bias: Pointer,
    spoilt: Pointer, m: int,
) -> None:  # fmt: skip
    """Writes the first ``columns`` channels of some tiles; sets ``spoilt`` if any isn't finite."""
    poison = Variable(splat(0.0))
    for row in loop(count):
        pixel = images.locate(first + row, m, m, SPARE)
        for c in loop(0, columns, width()):
            _prefetch_below(images, pixel, c, m, m)
            last = first_lanes(columns - c)
            values = _out_of(matrix(("output", m)), tiles.at(row, c), tiles.point_step, poison)
            shift = bias.load_or_zero(c, last)
            for full in either(columns - c >= width()):  # a masked store is slow
                for index, value in enumerate(values):
                    pixel(index).store(c, value + shift, None if full else last)
    _report(poison, spoilt)


def _runs_of_taps() -> Iterator[tuple[int, int, Value | None]]:
    """Covers all but the last tap with vectors: where each starts, its taps, and its mask."""
    count = min(width(), TAPS - 1)
    for start in range(0, TAPS - 1, count):
        yield start, count, first_lanes(count) if count < width() else None


def _is_lopsided(taps: Sequence[Value]) -> Value:
    low, high = (functools.reduce(extreme, taps) for extreme in (minimum, maximum))
    lopsided: Value = is_lopsided(low, high, functools.reduce(minimum, map(abs, taps)), select)
    return lopsided


def from_filters(
    weight: Pointer, steps: Sequence[Value], rows: Value, columns: Value, flip: Value,
    tiles: Transformed, m: int,
) -> None:  # fmt: skip
    """Transforms a matrix of 3x3 filters, as ``filters_to_tiles`` does."""
    for c in loop(0, columns, width()):
        for row in loop(rows):
            source, left = weight + (row * steps[0] + c * steps[1]), columns - c
            filters = [source + minimum(lane, left - 1) * steps[1] for lane in range(width())]
            for one in filters:
                one.prefetch(steps[0] * ROWS_AHEAD)
            taps = []
            for start, count, mask in _runs_of_taps():
                taps += transpose([one.load(start, mask) for one in filters])[:count]
            taps.append(source.gather(TAPS - 1, steps[1], left))
            taps = [select(flip.differs(0), *pair) for pair in zip(taps[::-1], taps, strict=True)]
            if m == 2:  # the middle tap reaches all four outputs
                taps[TAPS // 2] = select(_is_lopsided(taps), math.nan, taps[TAPS // 2])
            _into(matrix(("filter", m)), taps.__getitem__, tiles.at(row, c), tiles.point_step)


def to_filters(
    tiles: Transformed, rows: Value, columns: Value, weight: Pointer, row_step: Value,
    spoilt: Pointer, m: int,
) -> None:  # fmt: skip
    """The transpose of ``from_filters``, for filters that follow each other along a row."""
    poison = Variable(splat(0.0))
    for row in loop(rows):
        for c in loop(0, columns, width()):
            target, left = weight + (row * row_step + c * TAPS), columns - c
            for at in range(0, TAPS * width(), LINE):
                target.prefetch(row_step * ROWS_AHEAD + at)
            taps = _out_of(matrix(("filter", m)), tiles.at(row, c), tiles.point_step, poison)
            for start, count, mask in _runs_of_taps():
                square = transpose((taps[start : start + count] * 2)[: width()])
                for lane in reversed(range(width())):  # so that the spare ones are overwritten
                    target.store(minimum(lane, left - 1) * TAPS + start, square[lane], mask)
            target.scatter(TAPS - 1, TAPS, taps[-1], left)
    _report(poison, spoilt)
