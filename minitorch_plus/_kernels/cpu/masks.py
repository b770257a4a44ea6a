"""Lists a mask's true elements. One pass counts each task's, so that the next knows where to write.

A block's positions are gathered without a branch: each is written, and only a true one is kept.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from .language import (
    Bytes,
    Int,
    Ints,
    OutInts,
    Variable,
    lane_sum,
    lanes,
    loop,
    minimum,
    scratch,
    share,
    splat,
    unrolled,
    when,
)
from .language.trace import I32, I64
from .launching import packed, task_count
from .runtime.kernel import kernel

SMALL, LARGEST = 1 << 13, 1 << 31
SMALL_VECTOR = 1 << 15
BLOCK = 2048


@kernel
def _count(task: Int, tasks: Int, mask: Bytes, counts: OutInts, size: Int) -> None:
    found = Variable(splat(0, I32))
    for at, tail in lanes(*share(task, tasks, size)):
        found.value += minimum(mask.load(at, tail).to(I32), 1)
    counts[task + 1] = lane_sum(found.value)


@kernel
def _list(
    task: Int, tasks: Int, mask: Bytes, starts: Ints, out: OutInts, shape: Ints, size: Int,
    *, ndim: int,
) -> None:  # fmt: skip
    (first, stop), positions, length = share(task, tasks, size), scratch(I64), shape[ndim - 1]
    written, row_end = Variable(starts[task]), Variable(0)
    leading = [Variable(0) for _ in range(ndim - 1)]
    for block in loop(first, stop, BLOCK):
        kept = Variable(0)
        for at in unrolled(minimum(BLOCK, stop - block), 4):
            positions[kept.value] = block + at
            kept.value += mask[block + at].differs(0).to(I64)
        count = minimum(kept.value, starts[task + 1] - written.value)  # even if the mask changed
        for k in loop(count):
            position, indices = positions[k], out + (written.value + k) * ndim
            with when(position >= row_end.value):
                row = position // length
                row_end.value = (row + 1) * length
                for dim in reversed(range(ndim - 1)):
                    leading[dim].value, row = row % shape[dim], row // shape[dim]
            for dim, index in enumerate(leading):
                indices[dim] = index.value
            indices[ndim - 1] = position - (row_end.value - length)
        written.value += count


def true_places(mask: Array) -> Any:
    if mask.ndim == 1 and mask.size < SMALL_VECTOR:
        return mask.nonzero()[0][:, None]
    if not SMALL <= mask.size < LARGEST or mask.dtype.kind != "b":
        return NotImplemented
    flags, tasks = packed(mask).view(np.uint8), task_count(mask.size, mask.size)
    counts = np.zeros(tasks + 1, np.int64)
    _count(tasks, tasks, flags, counts, mask.size)
    starts, shape = counts.cumsum(), np.array(mask.shape, np.int64)
    out = empty((int(starts[-1]), mask.ndim), starts.dtype)
    _list(tasks, tasks, flags, starts, out, shape, mask.size, ndim=mask.ndim)
    return out
