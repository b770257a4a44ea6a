"""Applies a mask that lies in memory as the input does."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..._core.strides import memory_order
from ..allocation import empty
from .language import Bytes, Double, Int, Numbers, OutNumbers, lanes, select, share
from .launching import packed, reals, task_count
from .runtime.kernel import kernel


@kernel
def _scale_kept(
    task: Int, tasks: Int, x: Numbers, kept: Bytes, y: OutNumbers, size: Int, scale: Double
) -> None:
    for at, mask in lanes(*share(task, tasks, size)):
        y.store(
            at,
            x.load(at, mask) * select(kept.load(at, mask).differs(0), scale.to(x.number), 0.0),
            mask,
        )


def scale_kept(x: Array, mask: Array, scale: float) -> Any:
    if not reals(x) or mask.dtype != np.bool_:
        return NotImplemented
    # A whole mask is in the order that the input seems to have, which a hidden layout may not be.
    leader, mask = (mask, mask) if mask.shape == x.shape else (x, np.broadcast_to(mask, x.shape))
    order = tuple(range(x.ndim)) if leader.flags.c_contiguous else memory_order(leader)
    y, tasks = empty(x.shape, x.dtype, np, order), task_count(x.size, x.size)
    source, kept = packed(x.transpose(order)), packed(mask.transpose(order)).view(np.uint8)
    _scale_kept(tasks, tasks, source, kept, y.transpose(order), x.size, scale)
    return y
