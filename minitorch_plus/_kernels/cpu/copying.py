"""Copies between layouts and dtypes.

Where source and target run along different dimensions, squares of vectors are transposed in the
registers, block by block, so that both sides use every cache line that they touch.
"""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..block import may_overlap
from ..rehearsal import rehearsed
from ..striding import element_steps, merged
from . import walk
from .elementwise import run_formula
from .language import (
    Int,
    Ints,
    OutStridedNumbers,
    Pointer,
    StridedNumbers,
    Value,
    constant,
    either,
    first_lanes,
    loop,
    minimum,
    share,
    transpose,
    when,
    width,
)
from .launching import task_count
from .runtime.kernel import kernel

BLOCK = 64
NARROWEST = 5  # of a strip that is worth transposing in squares
_BITS = {1: np.uint8, 2: np.int16, 4: np.int32, 8: np.int64}  # all that a plain copy need know


@kernel
def _transpose(
    task: Int, tasks: Int, layout: Ints, target: OutStridedNumbers, source: StridedNumbers,
    pieces: Int,
) -> None:  # fmt: skip
    """The layout ends with the source's fastest dimension, and then the target's."""
    outer = walk.DIMS - 2
    height, breadth = layout[outer], layout[outer + 1]
    row_step, column_step = layout[walk.DIMS + outer], layout[2 * walk.DIMS + outer + 1]
    planes = share(
        task // pieces, tasks // pieces, constant(math.prod(layout[d] for d in range(outer)))
    )
    across = (breadth + BLOCK - 1) // BLOCK
    blocks = share(task % pieces, pieces, (height + BLOCK - 1) // BLOCK * across)
    for to, of in walk.rows(layout, (target, source), outer, *planes):
        for block in loop(*blocks):
            top, left = block // across * BLOCK, block % across * BLOCK
            bottom, right = minimum(top + BLOCK, height), minimum(left + BLOCK, breadth)
            low, edge = bottom - bottom % width(), right - right % width()
            for i in loop(top, low, width()):
                for j in loop(left, edge, width()):
                    square = [of.load((j + lane) * column_step + i) for lane in range(width())]
                    for lane, vector in enumerate(transpose(square)):
                        to.store((i + lane) * row_step + j, vector)
            for part in (top, low, edge, right), (low, bottom, left, right):
                _ragged(to, row_step, of, column_step, *part)


def _ragged(
    to: Pointer, row_step: Value, of: Pointer, column_step: Value, top: Value, bottom: Value,
    left: Value, right: Value,
) -> None:  # fmt: skip
    """A strip along an edge, such as a filter's taps. Only the widest vectors have cheap masks."""
    by_squares = minimum(bottom - top, right - left) >= NARROWEST
    for in_squares in either(by_squares) if width() == 16 else [False]:
        step = width() if in_squares else 1
        for i in loop(top, bottom, step):
            for j in loop(left, right, step):
                if not in_squares:
                    to[i * row_step + j] = of[j * column_step + i]
                    continue
                columns = [minimum(j + lane, right - 1) * column_step for lane in range(step)]
                square = [of.load(column + i, first_lanes(bottom - i)) for column in columns]
                for lane, vector in enumerate(transpose(square)):
                    with when(i + lane < bottom):
                        to.store((i + lane) * row_step + j, vector, first_lanes(right - j))


@functools.lru_cache(maxsize=512)
def _plan(shape: Shape, target: Shape, source: Shape, itemsize: int) -> tuple[Array, int] | None:
    """The layout and the number of planes, if the copy is a transposition."""
    dims = merged(shape, [element_steps(shape, x, itemsize, len(shape)) for x in (target, source)])
    fastest = next((dim for dim in dims[:-1] if dim[2] == 1), None)
    if len(dims) > walk.DIMS or dims[-1][1] != 1 or dims[-1][2] in (0, 1) or fastest is None:
        return None
    outer = [dim for dim in dims[:-1] if dim is not fastest]
    return walk.describe([*outer, fastest, dims[-1]]), math.prod(dim[0] for dim in outer)


def _same(x: Any) -> Any:
    return x


@rehearsed
def strided_copy(target: Array, source: Array) -> Any:
    if type(source) is not np.ndarray or may_overlap(target, source):
        return NotImplemented
    plan, into = None, target
    if source.dtype == target.dtype and (bits := _BITS.get(target.itemsize)):
        if target.dtype.char not in "fdil":  # a kernel would change the bits of some others
            into, source = target.view(bits), source.view(bits)
        if source.shape == target.shape:
            plan = _plan(target.shape, target.strides, source.strides, target.itemsize)
    if plan is None:
        return target if run_formula(_same, [source], into) else NotImplemented
    layout, planes = plan
    tasks = task_count(2 * target.size, target.size)
    _transpose(tasks, tasks, layout, into, source, tasks if planes < 4 * tasks else 1)
    return target
