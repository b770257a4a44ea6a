"""A matrix inside a kernel, and the small products that fused kernels make of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .language import (
    Pointer,
    Value,
    constant,
    loop,
    width,
)
from .language.value import Operand
from .tile import (
    last_mask,
    multiply_tile,
    pack_columns,
    pack_rows,
    panel_vectors,
    panel_width,
    row_tiles,
)


class Matrix(NamedTuple):
    """Element (i, j) is at ``start + i * row_step + j * column_step``."""

    start: Pointer
    row_step: Operand
    column_step: Operand = 1

    def row(self, i: Operand) -> Pointer:
        return self.start + i * self.row_step

    def below(self, i: Operand) -> Matrix:
        """The rows from ``i`` on."""
        return self._replace(start=self.row(i))

    def transposed(self) -> Matrix:
        return Matrix(self.start, self.column_step, self.row_step)

    def pack(self, panels: Pointer, rows: Value, columns: Value) -> None:
        """Packs this matrix, whose rows are contiguous, as a right-hand factor."""
        pack_rows(panels, self.row, rows, columns)

    def pack_transposed(self, panels: Pointer, rows: Value, columns: Value) -> None:
        """Packs its transpose."""
        pack_columns(panels, self.start, constant(self.row_step), columns, rows)


def multiply(
    out: Matrix, a: Matrix, panels: Pointer, rows: Value, columns: Value, depth: Value,
    adds: bool = False, packed_depth: Value | None = None,
) -> None:  # fmt: skip
    """``out = a @ b``, or ``+=``. It may use only the first ``depth`` rows that b was packed with.

    Each panel stays in the first-level cache while all the rows pass it.
    """
    for j in loop(0, columns, panel_width()):
        panel = panels + j * (depth if packed_depth is None else packed_depth)
        for vectors in panel_vectors(columns - j):
            for _, numbers in row_tiles(0, rows):
                sums = multiply_tile(
                    [a.row(i) for i in numbers], _steps_of(a), panel, depth, vectors
                )
                for masks in last_mask(columns - j, vectors):
                    _store([out.row(i) + j for i in numbers], sums, masks, adds)


def _store(
    targets: list[Pointer], sums: list[list[Value]], masks: list[Value | None], adds: bool
) -> None:
    for v, mask in enumerate(masks):
        values, at = [row[v] for row in sums], v * width()
        if adds:  # read all before writing any, since the last row may repeat
            values = [x + t.load(at, mask) for x, t in zip(values, targets, strict=True)]
        for target, value in zip(targets, values, strict=True):
            target.store(at, value, mask)


def _steps_of(a: Matrix) -> Callable[[Value], Value]:
    return lambda k: k * a.column_step
