"""Resizing and padding along an axis, by ``row_blends``."""

from __future__ import annotations

import math
from typing import Any

from ..._core import Array
from ..reference.axis_map import AxisMap
from ..steps import constant_table
from .launching import reals
from .row_blends import blend_rows

SMALL = 1 << 11
LONGEST_ROW = 1 << 10  # a longer one is more accurate if it is added up pairwise


def apply_map(x: Array, axis: int, axis_map: AxisMap) -> Any:
    before, after, count = x.shape[:axis], x.shape[axis + 1 :], axis_map.shape[0]
    if x.size < SMALL or not reals(x) or x.shape[axis] != axis_map.shape[1]:
        return NotImplemented
    if not count or len(axis_map.rows) > count * max(count, LONGEST_ROW):
        return NotImplemented
    starts, columns, weights = axis_map.by_rows
    weights = None if weights is None else constant_table(weights, f"f{max(x.itemsize, 4)}")
    blocks = x.reshape(math.prod(before), x.shape[axis], math.prod(after))
    return blend_rows(blocks, starts, columns, weights).reshape(*before, count, *after)
