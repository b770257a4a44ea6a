"""Any of ``formulas``, over arrays that broadcast.

The innermost dimension is a loop of vectors. An operand either steps along it with the result, or
stands still; one with another layout is first copied into the result's.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import is_dense
from ..allocation import empty_like
from ..block import Block
from ..reference.copying import cast, copy_into
from . import walk
from .formulas import FORMULAS
from .language import (
    Float,
    Int,
    Ints,
    OutStrided,
    Strided,
    constant,
    lanes,
    minimum,
    select,
    share,
    splat,
)
from .launching import FLOAT32, floats, task_count
from .runtime.kernel import kernel

_NO_OPERANDS, _NO_CONSTANTS = (None,) * 6, (0.0,) * 3  # for the parameters that a formula leaves
SHORTEST_ROW = 4  # on shorter ones, most of each vector would be wasted


@kernel
def _map(
    task: Int, tasks: Int, layout: Ints, out: OutStrided, x0: Strided, x1: Strided, x2: Strided,
    x3: Strided, x4: Strided, x5: Strided, c0: Float, c1: Float, c2: Float, *, name: str,
    moves: tuple[bool, ...], constants: int,
) -> None:  # fmt: skip
    count, length = math.prod(layout[dim] for dim in range(walk.DIMS - 1)), layout[walk.DIMS - 1]
    # A few long rows are each cut among the tasks; many rows are dealt out whole.
    cut = constant(count) < 4 * tasks
    vectors = share(select(cut, task, 0), select(cut, tasks, 1), (length + 15) // 16)
    some_rows = share(select(cut, 0, task), select(cut, 1, tasks), constant(count))
    arrays = (out, x0, x1, x2, x3, x4, x5)[: len(moves) + 1]
    for target, *sources in walk.rows(layout, arrays, walk.DIMS - 1, *some_rows):
        fixed = [None if moving else splat(x[0]) for x, moving in zip(sources, moves, strict=True)]
        for j, mask in lanes(vectors[0] * 16, minimum(vectors[1] * 16, length)):
            values = [
                x.stream(j, mask) if v is None else v for x, v in zip(sources, fixed, strict=True)
            ]
            target.store(j, FORMULAS[name](*values, *(c0, c1, c2)[:constants]), mask)


@functools.lru_cache(maxsize=1024)
def _plan(
    shape: Shape, out: Shape, *operands: tuple[Shape, Shape]
) -> tuple[Array | None, tuple[Any, ...]]:
    """The layout, if the kernel can take it, and each operand's step along a row."""
    if np.broadcast_shapes(shape, *(own for own, _ in operands)) != shape:
        return None, ()
    dims = walk.merged(shape, [out, *(walk.broadcast_strides(*x, len(shape)) for x in operands)])
    length, step, *steps = dims[-1]
    usable = len(dims) <= walk.DIMS and step == 1 and length >= SHORTEST_ROW
    return walk.describe(dims) if usable and set(steps) <= {0, 1} else None, tuple(steps)


def evaluate(
    out: Array, name: str, operands: Sequence[Array], constants: Sequence[float] = ()
) -> Any:
    """Fills ``out`` from float32 arrays and returns it; or returns ``NotImplemented``.

    An operand is either ``out`` itself or apart from it.
    """
    layout, steps = _plan(out.shape, out.strides, *[(x.shape, x.strides) for x in operands])
    if layout is None:
        strays = [
            step not in (0, 1) and x.shape == out.shape
            for x, step in zip(operands, steps, strict=False)
        ]
        if not any(strays) or not is_dense(out):
            return NotImplemented
        operands = [
            copy_into(empty_like(out), x) if stray else x
            for x, stray in zip(operands, strays, strict=True)
        ]
        return evaluate(out, name, operands, constants)
    tasks, count = task_count(out.size, out.size), len(constants)
    _map(
        tasks, tasks, layout, out, *operands, *_NO_OPERANDS[len(operands) :],
        *constants, *_NO_CONSTANTS[count:], name=name, moves=steps, constants=count,
    )  # fmt: skip
    return out


def named_formula(
    out: Array, function: Callable[..., Array], operands: Sequence[Any], formula: tuple[Any, ...]
) -> Any:
    name, *constants = formula
    if name not in FORMULAS or not floats(out) or not all(map(_is_real, constants)):
        return NotImplemented
    arrays = []
    for x in operands:
        if type(x) is not np.ndarray:
            if not _is_real(x):
                return NotImplemented
            x = np.array(x, FLOAT32)
        elif x.dtype.kind == "b":  # a mask
            x = cast(x, FLOAT32)
        elif x is not out and (not floats(x) or _may_overlap(x, out)):
            return NotImplemented
        arrays.append(x)
    return evaluate(out, name, arrays, constants)


def _may_overlap(a: Array, b: Array) -> bool:
    apart = (a.base is None or isinstance(a.base, Block)) and (
        b.base is None or isinstance(b.base, Block)
    )
    return not apart and np.may_share_memory(a, b)


def _is_real(value: object) -> bool:
    return isinstance(value, (int, float))
