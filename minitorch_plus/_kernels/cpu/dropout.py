"""Applies a mask that lies in memory as the input does."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..._core.strides import memory_order
from ..allocation import empty, empty_like
from .elementwise import evaluate
from .language import Bytes, Float, Floats, Int, OutFloats, lanes, select, share
from .launching import floats, packed, task_count
from .runtime.kernel import kernel


@kernel
def _scale_kept(
    task: Int, tasks: Int, x: Floats, kept: Bytes, y: OutFloats, size: Int, scale: Float
) -> None:
    for at, mask in lanes(*share(task, tasks, size)):
        y.store(at, x.load(at, mask) * select(kept.load(at, mask).differs(0), scale, 0.0), mask)


def scale_kept(x: Array, mask: Array, scale: float) -> Any:
    if not floats(x) or mask.dtype != np.bool_:
        return NotImplemented
    if mask.shape != x.shape:
        return evaluate(empty_like(x), "mul", (x, mask * np.float32(scale)))
    # The mask is in the order that the input seems to have, which a hidden layout may not be.
    order = memory_order(mask) if not mask.flags.c_contiguous else tuple(range(x.ndim))
    y, tasks = empty(x.shape, np.float32, np, order), task_count(x.size, x.size)
    source, kept = packed(x.transpose(order)), packed(mask.transpose(order)).view(np.uint8)
    _scale_kept(tasks, tasks, source, kept, y.transpose(order), x.size, scale)
    return y
