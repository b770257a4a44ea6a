"""One piece of work on memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._core import Shape
from .access import Access
from .cut import Cut


class Task(NamedTuple):
    """A *loop*, which runs a formula over a shape; or a *call* of tuned kernels, with their jobs.

    Attributes:
        name: That of the primitive that it comes from.
        shape: A loop's dimensions, slowest first, with none of size one. A call's result.
        accesses: By the formula's places, or by the jobs' bases. None is for a number.
        written: Which of them it writes.
        first_number: Where its formula's numbers start, among those of the whole stretch.
        reduces: It works along its last dimension, or across it.
        parts: If it accumulates: into how many tasks its rows must be cut.
        cut: How a call can join a ``Chain``.
    """

    name: str
    shape: Shape
    accesses: Sequence[Access | None]
    written: Sequence[int]
    text: str = ""
    first_number: int = 0
    reduces: bool = False
    parts: int = 0
    jobs: Sequence[Any] = ()
    cut: Cut | None = None

    def placed(self, places: Sequence[Any], first_number: int) -> Task:
        """The task of a recipe, on the buffers and offsets that a stretch gives it."""
        accesses = [
            x and Access(places[x.buffer][0], places[x.buffer][1] + x.offset, x.strides, x.dtype)
            for x in self.accesses
        ]
        return self._replace(accesses=accesses, first_number=first_number + self.first_number)
