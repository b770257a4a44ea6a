"""Mirrored rows and triangles. Elements move as integers of their size."""

from __future__ import annotations

import math
from typing import Any

from ..._core import Array, Shape
from ..allocation import empty
from ..rehearsal import rehearsed
from .language import Int, Numbers, OutNumbers, lane_numbers, lanes, loop, select, share, width
from .language.vectors import shuffle
from .launching import packed, task_count
from .runtime.kernel import kernel

SMALL = 1 << 13


@kernel
def _mirror(task: Int, tasks: Int, x: Numbers, y: OutNumbers, rows: Int, length: Int) -> None:
    whole = length - length % width()
    for row in loop(*share(task, tasks, rows)):
        end, target = x + (row + 1) * length, y + row * length
        for at in loop(0, whole, width()):
            vector = end.load(-at - width())
            target.store(at, shuffle(vector, vector, range(width())[::-1]))
        for at in loop(whole, length):
            target[at] = end[-at - 1]


@kernel
def _triangle(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, rows: Int, height: Int, length: Int,
    diagonal: Int, *, upper: bool,
) -> None:  # fmt: skip
    for row in loop(*share(task, tasks, rows)):
        edge = row % height + diagonal
        for at, mask in lanes(length):
            kept = lane_numbers() >= edge - at if upper else lane_numbers() <= edge - at
            y.store(row * length + at, select(kept, x.load(row * length + at, mask), 0), mask)


def _suits(x: Array) -> bool:
    return x.size >= SMALL and x.itemsize <= 8


@rehearsed
def flip(x: Array, dims: Shape) -> Any:
    """For the last dimensions, which are one long row."""
    first = x.ndim - len(dims)
    in_rows = x.flags.c_contiguous or not any(x.strides)
    if not (_suits(x) and in_rows and dims and min(dims) == first):
        return NotImplemented
    y, bits, rows = empty(x.shape, x.dtype), f"i{x.itemsize}", math.prod(x.shape[:first])
    tasks = task_count(x.size, rows)
    _mirror(tasks, tasks, packed(x).view(bits), y.view(bits), rows, x.size // rows)
    return y


@rehearsed
def triangle(x: Array, upper: bool, diagonal: int) -> Any:
    if not _suits(x) or sum(x.shape[-2:]) >= 1 << 31:
        return NotImplemented
    y, bits, rows = empty(x.shape, x.dtype), f"i{x.itemsize}", x.size // x.shape[-1]
    tasks, sizes = task_count(x.size, rows), (rows, *x.shape[-2:], diagonal)
    _triangle(tasks, tasks, packed(x).view(bits), y.view(bits), *sizes, upper=upper)
    return y
