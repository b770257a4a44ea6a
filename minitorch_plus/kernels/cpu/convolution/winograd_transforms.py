"""Winograd's changes of basis, a vector of channels at a time.

The matrices are known while recording, so their zeros cost nothing and their ones need no
product. A pixel outside the image is read from a row of zeros, or written to a spare row.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from ....core.arrays import Array
from ...reference.convolution.winograd_transforms import Transform, matrix
from ..language import (
    Floats,
    Int,
    OutBytes,
    OutFloats,
    OutStrided,
    Pointer,
    Strided,
    Value,
    Variable,
    constant,
    lane_sum,
    lanes,
    loop,
    scratch,
    share,
    splat,
    when,
    width,
)
from ..language.trace import F32, I64
from ..launching import floats, strides_of, task_count
from ..runtime.kernel import kernel

MOST_CHANNELS = 1 << 16  # the spare row must fit in the scratch memory
SPARE_ROW = 256  # floats into the scratch memory, after the addresses of a tile's pixels


def _combination(weights: Sequence[float], values: Sequence[Value]) -> Value:
    terms = sorted(
        ((float(w), v) for w, v in zip(weights, values, strict=True) if w),
        key=lambda term: term[0] != 1,
    )
    total = terms[0][1] if terms[0][0] == 1 else terms[0][1] * terms[0][0]
    for weight, value in terms[1:]:
        total = (
            total + value
            if weight == 1
            else total - value
            if weight == -1
            else total + value * weight
        )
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


def _locate(
    images: Pointer, number: Value, sizes: Sequence[Value], m: int, side: int
) -> Callable[[int], Pointer]:
    """Finds the pixels of one tile."""
    height, breadth, pixel, grid_y, grid_x, top, left = sizes
    addresses, spare = scratch(I64), scratch() + SPARE_ROW
    image, y0, x0 = (
        number // (grid_y * grid_x),
        number // grid_x % grid_y * m - top,
        number % grid_x * m - left,
    )
    for i in loop(side):
        for j in range(side):
            y, x = y0 + i, x0 + j
            inside = (y >= 0) & (y < height) & (x >= 0) & (x < breadth)
            found = spare.unless(inside, images + ((image * height + y) * breadth + x) * pixel)
            addresses[i * side + j] = found.address
    return lambda index: Pointer.at(addresses[index], F32)


@kernel
def _to_tiles(
    task: Int, tasks: Int, images: Strided, tiles: OutFloats, first: Int, count: Int, channels: Int,
    pitch: Int, height: Int, breadth: Int, pixel: Int, grid_y: Int, grid_x: Int, top: Int,
    left: Int, *, transform: Transform,
) -> None:  # fmt: skip
    by, sizes = matrix(transform), (height, breadth, pixel, grid_y, grid_x, top, left)
    for c in loop(0, channels, width()):
        scratch().store(SPARE_ROW + c, 0.0)
    for tile in loop(*share(task, tasks, count)):
        source = _locate(images, first + tile, sizes, transform[1], by.shape[1])
        target = tiles + tile * pitch * len(by) ** 2
        for c, mask in lanes(channels):
            for point, value in _both_sides(by, partial(_load, source, c, mask)):
                target.store(point * pitch + c, value)


def _load(row: Callable[[int], Pointer], at: Value, mask: Value | None, index: int) -> Value:
    return row(index).load(at, mask)


def _points(tiles: Pointer, row: Value, pitch: Value, m: int) -> Callable[[int], Pointer]:
    return lambda point: tiles + (row * (m + 2) ** 2 + point) * pitch


def _report(poison: Variable, spoilt: Pointer) -> None:
    with when(lane_sum(poison.value).is_nan()):
        spoilt[0] = 1


@kernel
def _to_images(
    task: Int, tasks: Int, tiles: Floats, images: OutStrided, bias: Floats, spoilt: OutBytes,
    first: Int, count: Int, channels: Int, pitch: Int, height: Int, breadth: Int, pixel: Int,
    grid_y: Int, grid_x: Int, *, m: int,
) -> None:  # fmt: skip
    sizes = (height, breadth, pixel, grid_y, grid_x, constant(0), constant(0))
    poison = Variable(splat(0.0))  # zero times a value is NaN unless the value is finite
    for tile in loop(*share(task, tasks, count)):
        target = _locate(images, first + tile, sizes, m, m)
        for c, mask in lanes(channels):
            shift = bias.load_or_zero(c, mask)
            read, total = partial(_load, _points(tiles, tile, pitch, m), c, mask), splat(0.0)
            for index, value in _both_sides(matrix(("output", m)).T, read):
                target(index).store(c, value + shift, mask)
                total += value
            poison.value += total * 0.0
    _report(poison, spoilt)


@kernel
def _from_filters(
    task: Int, tasks: Int, weight: Strided, tiles: OutFloats, rows: Int, channels: Int,
    row_step: Int, channel_step: Int, pitch: Int, *, m: int, flip: bool,
) -> None:  # fmt: skip
    by = matrix(("filter", m))[:, :: -1 if flip else 1]
    for row in loop(*share(task, tasks, rows)):
        for c in loop(0, channels, width()):
            source = weight + (row * row_step + c * channel_step)
            read = partial(source.gather, stride=channel_step, count=channels - c)
            for point, value in _both_sides(by, read):
                _points(tiles, row, pitch, m)(point).store(c, value)


@kernel
def _to_filters(
    task: Int, tasks: Int, tiles: Floats, weight: OutFloats, spoilt: OutBytes, rows: Int,
    channels: Int, pitch: Int, *, m: int,
) -> None:  # fmt: skip
    poison = Variable(splat(0.0))
    for row in loop(*share(task, tasks, rows)):
        for c, mask in lanes(channels):
            read, total = partial(_load, _points(tiles, row, pitch, m), c, mask), splat(0.0)
            for tap, value in _both_sides(matrix(("filter", m)).T, read):
                weight.scatter(
                    (row * channels + c) * 9 + tap, 9, value, None if mask is None else channels - c
                )
                total += value
            poison.value += total * 0.0
    _report(poison, spoilt)


def _image_sizes(images: Array) -> tuple[int, int, int]:
    """Height, breadth, and the step between pixels: these may be a few channels of many."""
    steps = [
        step for step, size in zip(strides_of(images)[:3], images.shape, strict=False) if size > 1
    ]
    return images.shape[1], images.shape[2], min(steps, default=0)


def images_to_tiles(
    images: Array,
    tiles: Array,
    first: int,
    grid: tuple[int, int],
    padding: tuple[int, int],
    transform: Transform,
) -> Any:
    if not floats(images, tiles) or images.shape[-1] > MOST_CHANNELS:
        return NotImplemented
    tasks, shape = (
        task_count(tiles.size, len(tiles)),
        (len(tiles), images.shape[-1], tiles.shape[-1]),
    )
    _to_tiles(
        tasks,
        tasks,
        images,
        tiles,
        first,
        *shape,
        *_image_sizes(images),
        *grid,
        *padding,
        transform=transform,
    )
    return None


def tiles_to_images(
    tiles: Array, images: Array, first: int, grid: tuple[int, int], bias: Array | None, m: int
) -> Any:
    if not floats(tiles, images, bias) or images.shape[-1] > MOST_CHANNELS:
        return NotImplemented
    tasks, shape = (
        task_count(tiles.size, len(tiles)),
        (len(tiles), images.shape[-1], tiles.shape[-1]),
    )
    spoilt = np.zeros(1, np.uint8)
    _to_images(
        tasks, tasks, tiles, images, bias, spoilt, first, *shape, *_image_sizes(images), *grid, m=m
    )
    return not spoilt[0]


def filters_to_tiles(weight: Array, tiles: Array, m: int, flip: bool) -> Any:
    if not floats(weight, tiles) or weight.strides[2:] != (12, 4):
        return NotImplemented
    tasks = task_count(tiles.size, len(tiles))
    _from_filters(
        tasks,
        tasks,
        weight,
        tiles,
        *weight.shape[:2],
        *strides_of(weight)[:2],
        tiles.shape[-1],
        m=m,
        flip=flip,
    )
    return None


def tiles_to_filters(tiles: Array, weight: Array, m: int) -> Any:
    if not floats(tiles, weight):
        return NotImplemented
    tasks, spoilt = task_count(tiles.size, len(tiles)), np.zeros(1, np.uint8)
    _to_filters(tasks, tasks, tiles, weight, spoilt, *weight.shape[:2], tiles.shape[-1], m=m)
    return not spoilt[0]
