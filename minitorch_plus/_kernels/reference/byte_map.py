"""Resizes one axis of an 8-bit image in integer arithmetic, which gives the same bits anywhere."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array, namespace
from ..dispatch import tunable
from .axis_map import AxisMap

_LARGEST_WEIGHT, _MOST_BITS = 2**15 - 1, 22  # so that a sum fits in 32 bits


class ByteMap(AxisMap):
    """A filter whose weights are rounded to whole multiples of ``2 ** -bits``.

    Output ``i`` blends the run of inputs from ``starts[i]`` on, by row ``i`` of ``table``.
    """

    def __init__(self, exact: AxisMap) -> None:
        super().__init__(exact.shape, exact.rows, exact.columns, exact.weights)
        count, length = self.shape
        starts = np.full(count, length)
        np.minimum.at(starts, self.rows, self.columns)
        taps = (self.columns - starts[self.rows]).max(initial=0) + 1
        self.starts = np.minimum(starts, length - taps)
        # Weights that fall on one input, as they do at an edge, are added before they are rounded.
        places = self.rows * taps + self.columns - self.starts[self.rows]
        table = np.bincount(places, self.weights, count * taps).reshape(count, taps)
        peak, self.bits = float(table.max()), _MOST_BITS
        while int(peak * 2**self.bits + 0.5) > _LARGEST_WEIGHT:
            self.bits -= 1
        self.table = (table * 2**self.bits + np.copysign(0.5, table)).astype(np.int64)

    def along(self, x: Array, axis: int) -> Array:
        before, after = x.shape[:axis], x.shape[axis + 1 :]
        flat = x.reshape(math.prod(before), x.shape[axis], math.prod(after))
        y = blend_bytes(flat, self.starts, self.table, self.bits)
        return y.reshape(*before, len(self.starts), *after)


@tunable
def blend_bytes(x: Array, starts: Array, table: Array, bits: int) -> Array:
    """Filters the middle axis of three, rounds, and clips to the range of a byte."""
    xp = namespace(x)
    starts, table = xp.asarray(starts), xp.asarray(table, np.int32)
    total = xp.full((len(x), len(starts), x.shape[2]), 1 << (bits - 1), np.int32)
    for tap in range(table.shape[1]):
        total += x.take(starts + tap, 1) * table[:, tap, None]
    return (total >> bits).clip(0, 255).astype(np.uint8)
