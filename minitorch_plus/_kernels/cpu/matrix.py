"""A matrix inside a kernel, and the small products that fused kernels make of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..allocation import LINE
from .language import Pointer, Value, constant, either, lanes, loop
from .language.subroutine import call_once_recorded
from .language.trace import F32, F64
from .language.value import Operand
from .tile import (
    multiply_tile,
    pack_columns,
    pack_rows,
    panel_vectors,
    panel_width,
    snug_row_tiles,
    store_tile,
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

    def copy_from(self, source: Matrix, rows: Value, columns: Value) -> None:
        """Copies a matrix whose rows are contiguous, as these are."""
        for i in loop(rows):
            copy_row(self.row(i), source.row(i), columns)

    def pack(self, panels: Pointer, rows: Value, columns: Value) -> None:
        """Packs this matrix, whose rows are contiguous, as a right-hand factor."""
        call_once_recorded(_pack, self, panels, rows, columns)

    def pack_transposed(self, panels: Pointer, rows: Value, columns: Value) -> None:
        """Packs its transpose."""
        call_once_recorded(pack_columns, panels, self.start, constant(self.row_step), columns, rows)


def _pack(b: Matrix, panels: Pointer, rows: Value, columns: Value) -> None:
    pack_rows(panels, b.row, rows, columns)


def copy_row(target: Pointer, source: Pointer, count: Operand) -> None:
    """Copies so many numbers, widening or rounding them."""
    for at, mask in lanes(count):
        target.store(at, source.load(at, mask), mask)


def per_line(x: Pointer) -> int:
    """How many of its floats fill a cache line."""
    return {F64: LINE // 2, F32: LINE}.get(x.element, 2 * LINE)


def multiply(
    out: Matrix, a: Matrix, panels: Pointer, rows: Value, columns: Value, depth: Value,
    adds: bool = False, packed_depth: Value | None = None,
) -> None:  # fmt: skip
    """``out = a @ b``, or ``+=``. It may use only the first ``depth`` rows that b was packed with.

    Each panel stays in the first-level cache while all the rows pass it.
    """
    out, a = (x._replace(row_step=constant(x.row_step)) for x in (out, a))
    sizes = rows, columns, depth, depth if packed_depth is None else packed_depth
    call_once_recorded(_multiply, out, a, panels, *map(constant, sizes), constant(int(adds)))


def _multiply(
    out: Matrix, a: Matrix, panels: Pointer, rows: Value, columns: Value, depth: Value,
    packed_depth: Value, adds: Value,
) -> None:  # fmt: skip
    for j in loop(0, columns, panel_width()):
        panel = panels + j * packed_depth
        for vectors in panel_vectors(columns - j):
            for numbers in snug_row_tiles(rows):
                sums = multiply_tile(
                    [a.row(i) for i in numbers], _steps_of(a), panel, depth, vectors
                )
                targets = [out.row(i) + j for i in numbers]
                for adding in either(adds.differs(0)):
                    store_tile(targets, sums, columns - j, targets if adding else None)


def _steps_of(a: Matrix) -> Callable[[Value], Value]:
    return lambda k: k * a.column_step
