"""Adds rows at indices that may repeat, as an embedding's gradient does.

Each task owns a range of the target's rows and passes over all the indices, so no two collide
and the additions keep their order. An index outside every range is never followed.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..threads import get_num_threads
from .language import Floats, Int, Ints, OutFloats, lanes, loop, select, share, when
from .launching import floats, packed, task_count
from .runtime.kernel import kernel

SMALL = 1 << 10


@kernel
def _add_rows(
    task: Int,
    tasks: Int,
    target: OutFloats,
    index: Ints,
    values: Floats,
    rows: Int,
    count: Int,
    length: Int,
) -> None:
    start, stop = share(task, tasks, rows)
    for i in loop(count):
        row = index[i]
        row = select(row < 0, row + rows, row)
        with when((row >= start) & (row < stop)):
            for at, mask in lanes(length):
                total = target.load(row * length + at, mask) + values.load(i * length + at, mask)
                target.store(row * length + at, total, mask)


def add_at(target: Array, key: tuple[Any, ...], values: Array) -> Any:
    index = key[0] if key else None
    if type(index) is not np.ndarray or index.dtype.kind != "i" or type(values) is not np.ndarray:
        return NotImplemented
    whole_rows = all(type(part) is slice and part == slice(None) for part in key[1:])
    if not whole_rows or values.shape != index.shape + target.shape[1:] or values.size < SMALL:
        return NotImplemented
    if (
        target.ndim < 2
        or not target.flags.c_contiguous
        or not floats(target, values)
        or np.may_share_memory(target, values)
    ):
        return NotImplemented
    tasks = min(task_count(values.size, len(target)), get_num_threads())
    indices = np.require(index, np.int64, ("C", "A"))
    return _add_rows(
        tasks, tasks, target, indices, packed(values), len(target), index.size, target[0].size
    )
