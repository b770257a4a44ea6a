"""Sums over any axes that fill the GPU, in one launch. ``sources/summation.cu`` tells how.

Each thread has few terms, and the rest is a tree, so float32 needs no wider total.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape, namespace
from ..allocation import empty
from ..ir import formula_of
from ..striding import element_steps, merged
from ..widening import wide
from .formula_launch import Layout
from .hardware import hardware_of
from .launch import MOST_BLOCKS, MOST_THREADS, WARP, Blanks, by_value, floats, launch, power_of_two
from .numbers import packed_numbers
from .rendering import C_TYPES, render

MOST_DIMS, MOST_ARRAYS = 6, 8  # as in the source
BLOCKS_TO_FILL = 4  # a multiprocessor
FEWEST_TERMS, FEWEST_IN_A_PART = 4, 16  # for each thread


class _Split(NamedTuple):
    """How the work is shared out, as the kernel names it."""

    along: bool
    down: int
    tiles: int
    parts: int


def sum_axes(x: Array, axes: Shape, keepdims: bool) -> Any:
    total = summed(add_term, x, axes, wide(x.dtype))
    return total if keepdims or total is NotImplemented else total.squeeze(axes)


def add_term(total: Array, x: Array) -> None:
    """The rule of a plain sum."""
    total += x


def summed(rule: Callable[..., None], x: Array, axes: Shape, dtype: Any) -> Any:
    """``sum_terms`` of one array of floats. The axes stay, with a size of 1."""
    if not floats(x):
        return NotImplemented
    shape = [1 if axis in axes else size for axis, size in enumerate(x.shape)]
    total = empty(shape, dtype, namespace(x))
    return total if sum_terms(rule, [total], x) else NotImplemented


def sum_terms(rule: Callable[..., None], totals: Sequence[Array], *others: Any) -> bool:
    """Fills the totals with all that ``rule(*totals, *others)`` adds to them. False if it can't.

    The others broadcast together, and the first one's memory is read in order. The totals have one
    shape and dtype, and a size of 1 along the axes to sum over.
    """
    operands = *totals, *others
    formula, changing = formula_of(rule, operands)
    assert formula is not None, f"{rule.__name__} is no formula"
    given = [
        (at, x.shape, x.strides, x.dtype) for at, x in enumerate(operands) if hasattr(x, "ndim")
    ]
    blocks = BLOCKS_TO_FILL * hardware_of(totals[0]).multiprocessors
    if (prepared := _prepared(formula.text, tuple(given), len(totals), blocks)) is None:
        return False
    layouts, threads, split, blanks = prepared
    xp, partial, finished = namespace(totals[0]), None, None
    if split.parts > 1:
        partial = empty((split.parts, len(totals), totals[0].size), wide(totals[0].dtype), xp)
        finished = _counts(
            xp, xp.cuda.runtime.getDevice(), xp.cuda.get_current_stream().ptr, blocks
        )
    arrays = [operands[layout[0]] for layout in given]
    args = *layouts, packed_numbers(formula, changing), *split, partial, finished, *arrays
    blocks = min(split.tiles * split.parts, MOST_BLOCKS)
    launch("summation.sum", totals[0], blocks, threads, *args, blanks=blanks)
    return True


@functools.cache
def _counts(cupy: Any, gpu: int, stream: int, tiles: int) -> Any:
    """Zeros that each launch leaves so. Two streams may run at once, so each has its own."""
    return cupy.zeros(tiles, np.uint32)


@functools.lru_cache(maxsize=1024)
def _prepared(
    text: str, arrays: tuple[Layout, ...], count: int, blocks: int
) -> tuple[list[Array], int, _Split, Blanks] | None:
    shape, kept = np.broadcast_shapes(*[x[1] for x in arrays]), arrays[0][1]
    reduced = tuple([whole // size for whole, size in zip(shape, kept, strict=True)])
    arrays = arrays[count:] + arrays[:count]  # as the first sets the order
    steps = [
        element_steps(own, strides, kind.itemsize, len(shape)) for _, own, strides, kind in arrays
    ]
    results, terms = merged(kept, steps), merged(reduced, steps)
    if max(len(results), len(terms)) > MOST_DIMS:
        return None
    along = math.prod(kept) == 1 or abs(terms[-1][1]) < abs(results[-1][1])
    threads, split = _split(math.prod(kept), math.prod(reduced), along, blocks)
    return [_packed(results), _packed(terms)], threads, split, _blanks(text, arrays, count)


def _packed(dims: list[list[int]]) -> Array:
    """The source's ``Layout``."""
    table = np.zeros((1 + MOST_ARRAYS, MOST_DIMS), np.int64)
    table[: len(dims[0]), : len(dims)] = np.transpose(dims)
    head = np.array([math.prod([dim[0] for dim in dims]), len(dims)], np.int64)
    return by_value(head.tobytes() + table.tobytes())


def _split(results: int, terms: int, along: bool, blocks: int) -> tuple[int, _Split]:
    """The threads of a block, and a split that makes about so many blocks."""
    side_by_side = 1 if along else min(power_of_two(results), WARP)
    down = min(power_of_two(terms // FEWEST_TERMS), MOST_THREADS // side_by_side)
    across = min(power_of_two(results), MOST_THREADS // down)
    tiles = -(-results // across)
    parts = max(min(blocks // tiles, terms // (down * FEWEST_IN_A_PART)), 1)
    return down * across, _Split(along, down, tiles, parts)


def _blanks(text: str, arrays: Sequence[Layout], count: int) -> Blanks:
    slots = {layout[0]: slot for slot, layout in enumerate(arrays)}
    steps = render(text, lambda at: f"sums[{at}]" if at < count else f"x{at}[at.of[{slots[at]}]]")
    stores = " ".join([f"x{at}[start.of[{slots[at]}]] = sums[{at}];" for at in range(count)])
    return (
        ("count", str(count)),
        ("arrays", "".join([f", {C_TYPES[x[3].name]}* x{x[0]}" for x in sorted(arrays)])),
        ("steps", steps),
        ("stores", stores),
    )
