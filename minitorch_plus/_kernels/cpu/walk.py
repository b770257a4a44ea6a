"""Walks several arrays of one shape together, in the order of the first one's memory.

What ``striding.merged`` leaves of the shape is described in a small int64 array: ``DIMS`` sizes,
and then as many steps for each array.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ..._core import Array
from ..steps import constant_table
from .language import Pointer, Value, Variable, loop, minimum, select
from .language.control import repeat_while

DIMS = 5


def describe(dims: list[list[int]]) -> Array:
    """The array that ``rows`` reads."""
    filler = [1] + [0] * (len(dims[0]) - 1)
    return constant_table(np.transpose([filler] * (DIMS - len(dims)) + dims))


def rows(
    layout: Pointer, arrays: Sequence[Pointer], outer: int, start: Value, stop: Value
) -> Iterator[list[Pointer]]:
    """For some of the positions in the first ``outer`` dimensions, where each array is."""
    sizes = [layout[dim] for dim in range(outer)]
    steps = [[layout[DIMS * k + dim] for dim in range(outer)] for k in range(1, len(arrays) + 1)]
    index, rest, left = list[Variable](), start, Variable(stop - start)
    for size in reversed(sizes):
        index.insert(0, Variable(rest % size))
        rest //= size
    for _ in repeat_while(lambda: left.value > 0):
        bases = [
            a + sum(i.value * s for i, s in zip(index, own, strict=True))
            for a, own in zip(arrays, steps, strict=True)
        ]
        run = minimum(sizes[-1] - index[-1].value, left.value)
        for r in loop(run):
            yield [base + r * own[-1] for base, own in zip(bases, steps, strict=True)]
        left.value -= run
        for i, size in zip(index[::-1], sizes[::-1], strict=True):  # as an odometer turns
            wraps = (i.value + run).equals(size)
            i.value, run = select(wraps, 0, i.value + run), select(wraps, 1, 0)
