"""Runs the first kernels of a stretch on a worker, while Python is still recording the rest.

Which program the stretch will turn out to be is a guess: the one that it was before. Only kernels
whose ops are recorded are run, and none that writes to an input. So after a wrong guess there is
nothing to undo.
"""

from __future__ import annotations

from collections.abc import Sequence

from .._core import Array
from .._kernels.cpu.job_table import BASES, POSTING, new_run, run_jobs
from .program import Program

_posted: set[HeadStart] = set()  # so that not even Ctrl-C can free what a worker is using


class HeadStart:
    """One run of a program, whose list of ``inputs`` is still growing."""

    def __init__(self, program: Program, inputs: list[Array]) -> None:
        self.program, self._inputs, self._made = program, inputs, program.new_buffers()
        self._run = new_run([0] * program.numbers, [*self._made, *[None] * program.inputs])

    def advance(self, numbers: Sequence[int], tasks: int) -> None:
        """Lets a worker run the kernels that come from the first so many tasks."""
        self._catch_up(numbers)
        _posted.add(self)
        run_jobs(self.program.table, self._run, self.program.reach(tasks), POSTING)

    def finish(self, numbers: Sequence[int]) -> list[Array]:
        """Runs all that is left, and gives the wanted buffers."""
        self._catch_up(numbers)
        run_jobs(self.program.table, self._run, len(self.program.table))
        _posted.discard(self)
        return self._made[:-1]

    def pause(self) -> None:
        """Frees the worker, once its job is done."""
        run_jobs(self.program.table, self._run, 0)
        _posted.discard(self)

    def _catch_up(self, numbers: Sequence[int]) -> None:
        """What a worker may be reading is only ever written over with the same."""
        known = self._inputs[: self.program.inputs]
        first = len(self._run) - self.program.inputs
        self._run[BASES : BASES + len(numbers)] = numbers
        self._run[first : first + len(known)] = list(map(id, known))
