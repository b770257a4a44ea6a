"""Where tiles or filters lie once they are in Winograd's basis."""

from __future__ import annotations

from typing import NamedTuple

from ...allocation import LINE
from ..language import Pointer, Value, constant
from ..language.value import Operand, Size
from ..matrix import Matrix


def odd_lines(floats: Size) -> Size:
    """The next odd number of lines, so that the points of a tile don't compete for one set."""
    return ((floats + LINE - 1) // LINE | 1) * LINE


class Transformed(NamedTuple):
    """A matrix for each point of the basis, with a row for each tile and a column for a channel.

    The columns are cut into bands. If those are as wide as a panel, a product needs no packing.
    """

    start: Pointer
    rows: Operand
    band: Operand
    point_step: Operand

    def at(self, row: Operand, column: Operand) -> Pointer:
        """That element of the first point's matrix."""
        within = constant(column) % self.band
        return self.start + ((column - within) * self.rows + row * self.band + within)

    def matrix(self, point: Value, column: Operand = 0) -> Matrix:
        """The band that starts at a column."""
        return Matrix(self.start + (point * self.point_step + column * self.rows), self.band)
