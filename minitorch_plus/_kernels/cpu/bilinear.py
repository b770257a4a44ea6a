"""Bilinear sampling, a point at a time: its four corners are found once, for all the channels.

A corner beyond the edge is given the place of one inside, but counts as zero. In the backward pass
a task has whole images, so no two write to one pixel.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..._core import Array
from ..allocation import empty
from ..rehearsal import rehearsed
from .language import (
    Int,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    constant,
    either,
    lanes,
    loop,
    maximum,
    minimum,
    scratch,
    select,
    share,
)
from .language.trace import I64
from .launching import packed, reals, task_count
from .runtime.kernel import kernel

SMALL = 1 << 11
RUN = 1 << 13  # points whose pixels are found at a time


class _Tap(NamedTuple):
    place: Value
    weight: Value
    inside: Value | None  # None if it is known to be

    def kept(self, value: Value) -> Value:
        return value if self.inside is None else select(self.inside, value, 0.0)


def _neighbours(position: Value, length: Value, nearest: bool = False) -> list[Any]:
    left = position.apply("rint" if nearest else "floor")
    first, past = select((left >= -1) & (left < length), left, -2).to(I64), position - left
    taps = [(first, constant(1.0))] if nearest else [(first, 1 - past), (first + 1, past)]
    return [
        _Tap(minimum(maximum(place, 0), length - 1), weight, (place >= 0) & (place < length))
        for place, weight in taps
    ]


def _corners(rows: list[Any], columns: list[Any], breadth: Value) -> Iterator[list[_Tap]]:
    """The four, twice over: for a point whose corners are all inside, and for any other."""
    for inner in either(rows[0].inside & rows[1].inside & columns[0].inside & columns[1].inside):
        yield [
            _Tap(
                a.place * breadth + b.place,
                a.weight * b.weight,
                None if inner else a.inside & b.inside,
            )
            for a in rows
            for b in columns
        ]


def _nearest_moves(
    ys: Pointer, xs: Pointer, start: Value, stop: Value, image: Pointer, values: Pointer,
    channels: Value, height: Value, breadth: Value, points: Value,
) -> Iterator[tuple[Pointer, Pointer, _Tap]]:  # fmt: skip
    """Each pixel and its point's value. With one tap it pays to stay in a plane for many points."""
    places = scratch(I64)
    for first in loop(start, stop, RUN):
        count = minimum(RUN, stop - first)
        for at, mask in lanes(count):
            (a,) = _neighbours(ys.load(first + at, mask), height, True)
            (b,) = _neighbours(xs.load(first + at, mask), breadth, True)
            places.store(at, select(a.inside & b.inside, a.place * breadth + b.place, -1))
        for channel in loop(channels):
            plane, row = image + channel * height * breadth, values + (channel * points + first)
            for at in loop(count):
                tap = _Tap(maximum(place := places[at], 0), constant(1.0), place >= 0)
                yield plane + tap.place, row + at, tap


@kernel
def _sample(
    task: Int, tasks: Int, x: Numbers, ys: Numbers, xs: Numbers, out: OutNumbers, images: Int,
    channels: Int, height: Int, breadth: Int, points: Int, *, nearest: bool,
) -> None:  # fmt: skip
    start, stop = share(task, tasks, images * points)
    for image in loop(start // points, (stop + points - 1) // points):
        base = image * points
        own = maximum(start, base), minimum(stop, base + points)
        if nearest:
            planes = x + image * channels * height * breadth, out + (base * channels - base)
            sizes = channels, height, breadth, points
            for pixel, value, tap in _nearest_moves(ys, xs, *own, *planes, *sizes):
                value[0] = tap.kept(pixel[0])
            continue
        for point in loop(*own):
            rows, columns = _neighbours(ys[point], height), _neighbours(xs[point], breadth)
            for taps in _corners(rows, columns, breadth):
                for plane in loop(image * channels, (image + 1) * channels):
                    pixels = x + plane * height * breadth
                    a, b, c, d = (tap.kept(pixels[tap.place]) * tap.weight for tap in taps)
                    out[plane * points + point - base] = a + b + c + d


@kernel
def _sample_backward(
    image: Int, grad: Numbers, x: Numbers, ys: Numbers, xs: Numbers, to_x: OutNumbers,
    to_ys: OutNumbers, to_xs: OutNumbers, channels: Int, height: Int, breadth: Int, points: Int,
    *, nearest: bool, to_image: bool, to_points: bool,
) -> None:  # fmt: skip
    area, base = height * breadth, image * points
    if to_image:
        (to_x + image * channels * area).clear(channels * area)
    if nearest:
        planes = to_x + image * channels * area, grad + (base * channels - base)
        moves = _nearest_moves(
            ys, xs, base, base + points, *planes, channels, height, breadth, points
        )
        for pixel, value, tap in moves if to_image else ():
            pixel[0] += tap.kept(value[0])
        return
    for point in loop(base, base + points):
        rows, columns = _neighbours(ys[point], height), _neighbours(xs[point], breadth)
        products = [Variable(constant(0, x.number)) for _ in range(4)]
        for taps in _corners(rows, columns, breadth):
            for plane in loop(image * channels, (image + 1) * channels):
                given = grad[plane * points + point - base]
                for tap, product in zip(taps, products, strict=True):
                    if to_points:
                        product.value += tap.kept(x[plane * area + tap.place]) * given
                    if to_image:
                        to_x[plane * area + tap.place] += tap.kept(given * tap.weight)
        if to_points:
            a, b, c, d = (product.value for product in products)
            to_ys[point] = (c - a) * columns[0].weight + (d - b) * columns[1].weight
            to_xs[point] = (b - a) * rows[0].weight + (d - c) * rows[1].weight


def _suits(x: Array, ys: Array, xs: Array) -> bool:
    alike = x.dtype == ys.dtype == xs.dtype and ys.shape == xs.shape and len(ys) == len(x)
    return alike and ys.size * x.shape[1] >= SMALL and reals(x) and x.itemsize >= 4


@rehearsed
def sample(x: Array, ys: Array, xs: Array, nearest: bool) -> Any:
    if not _suits(x, ys, xs):
        return NotImplemented
    out = empty((*x.shape[:2], ys.shape[1]), x.dtype)
    tasks = task_count(4 * out.size, ys.size)
    _sample(tasks, tasks, *map(packed, (x, ys, xs)), out, *x.shape, ys.shape[1], nearest=nearest)
    return out


@rehearsed
def sample_backward(
    grad: Array, x: Array, ys: Array, xs: Array, nearest: bool, to_image: bool, to_points: bool
) -> Any:
    if not _suits(x, ys, xs) or (grad.shape, grad.dtype) != ((*x.shape[:2], ys.shape[1]), x.dtype):
        return NotImplemented
    wanted = (x, to_image), (ys, to_points), (xs, to_points)
    results = tuple([empty(like.shape, x.dtype) if needed else None for like, needed in wanted])
    _sample_backward(
        len(x), *map(packed, (grad, x, ys, xs)), *results, *x.shape[1:], ys.shape[1],
        nearest=nearest, to_image=to_image, to_points=to_points,
    )  # fmt: skip
    return results
