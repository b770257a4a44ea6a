"""Runs a table of jobs in one call, which is itself a job that can be posted."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

import numpy as np

from ..._core import Array
from ..._core.arrays import address
from .jobs import Job
from .language import Pointer, Value, Variable, loop, when
from .language.control import repeat_while
from .language.parameters import Int, Ints, Reached
from .language.system import stack_words
from .language.trace import I64, Trace, builder
from .runtime import backlog, compiler, entry, links, objects, scheduling
from .runtime.kernel import Kernel

# A run is an int64 array: how many bases are numbers, a zero for constants, and the bases.
NUMBERS, BASES = 0, 2


def table_of(jobs: Sequence[Job]) -> list[int]:
    """For each job: its function, its tasks, the count of its words, and then those."""
    table: list[int] = []
    for function, tasks, words, _ in jobs:
        assert len(words) <= backlog.MOST_WORDS, "a job's words must fit on the stack"
        table += function, tasks, len(words)
        for base, offset in words:
            table += base, offset
    return table


def new_run(numbers: Sequence[int], arrays: Sequence[object]) -> Array:
    """The caller answers for the arrays' sizes. They are known by ``id``."""
    return np.array([len(numbers), 0, *numbers, *map(id, arrays)], np.int64)


def table_poster(timed: bool) -> Callable[..., None]:
    """The function of ``(1, table, run, start, stop, reached)``, which posts a part of a table."""
    return entry.poster(_launcher(), timed)


def _run_table(task: Int, table: Ints, run: Ints, start: Int, stop: Int, reached: Reached) -> None:
    own_scratch = Value(builder().ptrtoint(Trace.current.scratch, I64))
    board, words = Pointer.at(links.link("board"), I64), stack_words(backlog.MOST_WORDS)
    place = Variable(start)
    for _ in repeat_while(lambda: place.value < stop):
        job = table + place.value
        for k in loop(job[2]):
            base = Variable(run[BASES + job[3 + 2 * k]])
            with when(job[3 + 2 * k] >= run[NUMBERS]):
                base.value = objects.field(base.value, objects.DATA)
            words[k] = base.value + job[4 + 2 * k]
        scheduling.run_job(board, job[0], words.address, job[1], own_scratch)
        place.value += 3 + 2 * job[2]


@functools.cache
def _launcher() -> Callable[..., None]:
    runner = Kernel(_run_table)
    with compiler.lock:
        function, table = compiler.load(runner.recording({}), "kernel", links.TABLE)
    links.fill(table, address(backlog.the_board))
    return entry.launcher(function, runner.parameters)
