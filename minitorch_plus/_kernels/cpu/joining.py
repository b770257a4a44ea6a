"""Joins arrays, or cuts one up, a few parts to a launch.

In memory, the whole is a matrix of bytes, and each part is a range of its columns. Each task takes
a share of every part.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..._core.strides import memory_order
from ..reference import joining
from ..rehearsal import rehearsed
from .language import Bytes, Int, OutBytes, Pointer, Value, loop, maximum, minimum, share, width
from .language.trace import I32
from .launching import task_count
from .runtime.kernel import Kernel, kernel

PARTS = 4
SMALL, SHORTEST_RUN = 1 << 16, 64  # bytes: of the whole, and of the widest vector


def _vectors(
    task: Value, tasks: Value, whole: Pointer, parts: Sequence[Pointer], runs: Sequence[Value],
    rows: Value, pitch: Value,
) -> Iterator[tuple[Pointer, Pointer]]:  # fmt: skip
    """Where each vector is in the whole and in its part. A row's last one overlaps the others."""
    step = 4 * width()
    for part, run in zip(parts, runs, strict=True):
        (start, stop), length = share(task, tasks, rows * run), maximum(run, 1)
        for row in loop(start // length, (stop + length - 1) // length):
            here, there = whole + row * pitch, part + row * run
            for at in loop(maximum(start - row * run, 0), minimum(stop - row * run, run), step):
                within = minimum(at, run - step)
                yield (here + within).of(I32), (there + within).of(I32)
        whole += run


@kernel
def _join(
    task: Int, tasks: Int, whole: OutBytes, a: Bytes, b: Bytes, c: Bytes, d: Bytes, of_a: Int,
    of_b: Int, of_c: Int, of_d: Int, rows: Int, pitch: Int, left: Int,
) -> None:  # fmt: skip
    parts = (a, b, c, d), (of_a, of_b, of_c, of_d)
    for in_whole, in_part in _vectors(task, tasks, whole + left, *parts, rows, pitch):
        in_whole.store(0, in_part.load(0))


@kernel
def _cut(
    task: Int, tasks: Int, whole: Bytes, a: OutBytes, b: OutBytes, c: OutBytes, d: OutBytes,
    of_a: Int, of_b: Int, of_c: Int, of_d: Int, rows: Int, pitch: Int, left: Int,
) -> None:  # fmt: skip
    parts = (a, b, c, d), (of_a, of_b, of_c, of_d)
    for in_whole, in_part in _vectors(task, tasks, whole + left, *parts, rows, pitch):
        in_part.store(0, in_whole.load(0))


@rehearsed
def _launch(whole: Array, move: Kernel, dim: int, *given: Array) -> Any:
    parts = list(given)
    if not whole.flags.c_contiguous:
        order = memory_order(whole)
        whole, *parts = [x.transpose(order) for x in (whole, *parts)]
        dim = order.index(dim)
    rows = math.prod(whole.shape[:dim])
    runs, pitch = [part.nbytes // rows for part in parts], whole.nbytes // rows
    if min(runs) < SHORTEST_RUN or sum(runs) != pitch:
        return NotImplemented
    if not all(x.flags.c_contiguous for x in (whole, *parts)):
        return NotImplemented
    matrix, left = whole.view(np.uint8), 0
    for first in range(0, len(parts), PARTS):
        own, spare = runs[first : first + PARTS], max(first + PARTS - len(parts), 0)
        arrays = [part.view(np.uint8) for part in parts[first : first + PARTS]]
        tasks = task_count(rows * sum(own) // 4, whole.size)
        move(tasks, tasks, matrix, *arrays, *[None] * spare, *own, *[0] * spare, rows, pitch, left)
        left += sum(own)
    return None


def join(whole: Array, dim: int, parts: Sequence[Array]) -> Any:
    if whole.nbytes < SMALL:
        return NotImplemented
    if _launch(whole, _join, dim, *parts) is NotImplemented:
        joining.join.__wrapped__(whole, dim, parts)  # type: ignore[attr-defined]  # copies are steps
    return None


def cut(whole: Array, dim: int, parts: Sequence[Array]) -> Any:
    return NotImplemented if whole.nbytes < SMALL else _launch(whole, _cut, dim, *parts)
