"""Variances and norms along any axes."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..rehearsal import rehearsed
from ..steps import as_step
from ..widening import wide
from .fold import Fold
from .folding import fold, fold_rows, foldable
from .launching import reals, task_count

DEVIATIONS = Fold(np.add, lambda x, centre, place: x - centre)
SQUARED_DEVIATIONS = Fold(np.add, lambda x, centre, place: (x - centre) * (x - centre))
NORMS = {
    1: Fold(np.add, lambda x, centre, place: abs(x)),
    2: Fold(np.add, lambda x, centre, place: x * x),
    math.inf: Fold(np.maximum, lambda x, centre, place: abs(x)),
}


def squared_deviations(x: Array, axes: Shape, keepdims: bool) -> Any:
    if not (foldable(x, axes) and reals(x)):
        return NotImplemented
    # Measured from one of their own, the elements keep their digits around any mean.
    first = x[tuple([slice(1 if a in axes else None) for a in range(x.ndim)])].astype(np.float64)
    mean = first + fold(DEVIATIONS, x, axes, True, first, first.dtype) / (x.size // first.size)
    return fold(SQUARED_DEVIATIONS, x, axes, keepdims, mean, mean.dtype)


@rehearsed
def vector_norm(x: Array, p: float, axes: Shape, keepdims: bool) -> Any:
    if not (p in NORMS and foldable(x, axes) and reals(x)):
        return NotImplemented
    total = fold(NORMS[p], x, axes, keepdims)
    return as_step(np.sqrt, total, total) if p == 2 else total


def sum_of_squares(x: Array) -> Any:
    """Gradient clipping takes it of each parameter, however small, so it goes straight in."""
    if not (reals(x) and x.flags.c_contiguous):
        return NotImplemented
    tasks = task_count(x.size, x.size)
    parts = np.empty(tasks, wide(x.dtype))
    fold_rows(tasks, tasks, x, None, parts, 1, x.size, tasks, fold=NORMS[2], centred=False)
    return sum(parts.tolist())
