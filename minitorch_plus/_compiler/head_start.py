"""Posts the first kernels of a stretch, while Python is still recording the rest.

Which program the stretch will turn out to be is a guess: the one that it was before. Only kernels
whose ops are recorded are run, and none that writes to an input. So after a wrong guess there is
nothing to undo.
"""

from __future__ import annotations

from collections.abc import Sequence

from .._core import Array
from .._kernels.cpu.job_table import BASES, new_run
from .program import Program


class HeadStart:
    """One run of a program, whose list of ``inputs`` is still growing."""

    def __init__(self, program: Program, inputs: list[Array]) -> None:
        self.program, self._inputs, self._made = program, inputs, program.new_buffers()
        self._run = new_run([0] * program.numbers, [*self._made, *[None] * program.inputs])
        self._place = 0  # in the program's table

    def advance(self, numbers: Sequence[int], tasks: int) -> None:
        """Posts the kernels that come from the first so many tasks."""
        if (stop := self.program.reach(tasks)) > self._place:
            self._post(numbers, stop)

    def finish(self, numbers: Sequence[int]) -> list[Array]:
        """Posts all that is left, and gives the wanted buffers."""
        self._post(numbers, None)
        return self._made[:-1]

    def _post(self, numbers: Sequence[int], stop: int | None) -> None:
        """What a worker may be reading in the run is only ever written over with the same."""
        known = self._inputs[: self.program.inputs]
        first = len(self._run) - self.program.inputs
        self._run[BASES : BASES + len(numbers)] = numbers
        self._run[first : first + len(known)] = list(map(id, known))
        self.program.post(self._run, self._made + known, self._place, stop)
        self._place = stop or 0
