"""The coordinates of a matrix's triangle."""

from __future__ import annotations

from ..._core import Array, Spec, namespace_of, spec_of
from ..._core.device import device
from ..._core.dtype import dtype
from ..._dispatch import Primitive
from ..._kernels.allocation import empty


class TriangleIndices(Primitive):
    rows: int
    columns: int
    offset: int
    upper: bool
    kind: dtype
    where: device

    def infer(self) -> Spec:
        def staircase(steps: int) -> int:  # rows of 1, 2, ... elements, up to the full width
            rising = max(min(steps, self.columns), 0)
            return rising * (rising + 1) // 2 + max(steps - self.columns, 0) * self.columns

        edge = self.offset - self.upper
        below = staircase(self.rows + edge) - staircase(edge)
        count = self.rows * self.columns - below if self.upper else below
        return spec_of((2, count), self.kind, self.where)

    def forward(self) -> Array:
        xp, columns, offset, upper = namespace_of(self.where), self.columns, self.offset, self.upper
        array = empty(self.infer().shape, self.kind._numpy, xp)
        # Only the rows that hold part of the triangle, since a huge matrix may have a small one.
        first, end = (
            (0, min(self.rows, columns - offset)) if upper else (max(-offset, 0), self.rows)
        )
        lines = xp.arange(first, end if columns else first)
        starts = (lines + offset).clip(0, columns) if upper else 0 * lines
        counts = (columns if upper else (lines + offset + 1).clip(0, columns)) - starts
        array[0] = lines.repeat(counts)
        array[1] = xp.arange(array.shape[1]) + (starts + counts - counts.cumsum()).repeat(counts)
        return array
