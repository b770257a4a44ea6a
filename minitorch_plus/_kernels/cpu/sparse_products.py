"""A sparse matrix times a dense one, with no temporary.

Each task owns a range of the result's rows and passes over all the entries, so no two collide
and the additions keep their order. An entry that lies outside the matrices is never followed.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..threads import get_num_threads
from .language import Floats, Int, Ints, OutFloats, lanes, loop, share, splat, when
from .launching import floats, packed, task_count
from .runtime.kernel import kernel

SMALL = 1 << 12


@kernel
def _add_scaled_rows(
    task: Int,
    tasks: Int,
    total: OutFloats,
    rows: Ints,
    scales: Floats,
    b: Floats,
    picks: Ints,
    count: Int,
    height: Int,
    depth: Int,
    width: Int,
) -> None:
    start, stop = share(task, tasks, height)
    for i in loop(count):
        row, pick = rows[i], picks[i]
        with when((row >= start) & (row < stop) & (pick >= 0) & (pick < depth)):
            scale = splat(scales[i])
            for at, mask in lanes(width):
                term = scale * b.load(pick * width + at, mask)
                total.store(row * width + at, total.load(row * width + at, mask) + term, mask)


def add_scaled_rows(total: Array, rows: Array, scales: Array, b: Array, picks: Array) -> Any:
    work = len(scales) * b.shape[1]
    if work < SMALL or not total.flags.c_contiguous or not floats(total, scales, b):
        return NotImplemented
    tasks = min(task_count(work, len(total)), get_num_threads())
    rows, picks = (np.require(index, np.int64, ("C", "A")) for index in (rows, picks))
    sizes = len(scales), len(total), *b.shape
    return _add_scaled_rows(tasks, tasks, total, rows, packed(scales), packed(b), picks, *sizes)
