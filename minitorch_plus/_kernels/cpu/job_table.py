"""Runs a table of jobs in one call: here and now, or as far as it may go on a worker."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

import numpy as np

from ..._core import Array
from ..threads import get_num_threads
from .jobs import Job
from .language import Pointer, Value, Variable, loop, when
from .language.control import repeat_while
from .language.parameters import Int, Ints, OutInts
from .language.system import atomic, atomic_read, stack_words
from .language.trace import I64, Trace, builder
from .runtime import compiler, entry, links, scheduling
from .runtime.kernel import Kernel, run_launch
from .runtime.thread_pool import pool

# A run is an int64 array. It starts with its errand. Then come the place of its next job in the
# table, the place to stop at, how many bases are numbers, a zero for constants, and the bases.
NEXT, STOP, NUMBERS, BASES = 7, 8, 9, 11
HERE, POSTING, ON_A_WORKER = range(3)
_HEAD = (0,) * NUMBERS


def table_of(jobs: Sequence[Job]) -> list[int]:
    """For each job: its function, its tasks, the count of its words, and then those."""
    table: list[int] = []
    for function, tasks, words, _ in jobs:
        assert len(words) <= entry.MAX_PARAMETERS, "a job's words must fit on the stack"
        table += function, tasks, len(words)
        for base, offset in words:
            table += base, offset
    return table


def new_run(numbers: Sequence[int], arrays: Sequence[object]) -> Array:
    """The caller answers for the arrays' sizes, and keeps them alive. They are known by ``id``."""
    return np.array([*_HEAD, len(numbers), 0, *numbers, *map(id, arrays)], np.int64)


def run_jobs(table: Array, run: Array, stop: int, where: int = HERE) -> None:
    """Goes on with a run, up to a place in its table.

    With ``POSTING`` it returns at once. A later call ``HERE`` takes over from the worker.
    """
    if pool.threads != (threads := get_num_threads()):
        pool.resize(threads)
    launch, function = _launcher()
    run_launch(launch, 1, table, run, pool.board, function, stop, where)


def _run_table(
    task: Int, table: Ints, run: OutInts, board: OutInts, function: Int, stop: Int, where: Int
) -> None:
    own_scratch = Value(builder().ptrtoint(Trace.current.scratch, I64))
    with when(where.equals(HERE)):
        atomic("xchg", run + STOP, 0)
        scheduling.recall_errand(board, run.address, own_scratch)
    with when(where.differs(ON_A_WORKER)):
        atomic("xchg", run + STOP, stop)
    with when(where.equals(POSTING)):
        for place, word in enumerate((function, table.address, run.address, board.address)):
            run[place] = word
        run[NEXT - 1] = ON_A_WORKER
        scheduling.post_errand(board, run.address)
    words = stack_words(entry.MAX_PARAMETERS)
    for _ in repeat_while(lambda: where.differs(POSTING) & (run[NEXT] < atomic_read(run + STOP))):
        job = table + run[NEXT]
        for k in loop(job[2]):
            base = Variable(run[BASES + job[3 + 2 * k]])
            with when(job[3 + 2 * k] >= run[NUMBERS]):
                base.value = Pointer.at(base.value + entry.DATA, I64)[0]
            words[k] = base.value + job[4 + 2 * k]
        scheduling.run_job(board, job[0], words.address, job[1], own_scratch)
        run[NEXT] += 3 + 2 * job[2]


@functools.cache
def _launcher() -> tuple[Callable[..., None], int]:
    runner = Kernel(_run_table)
    with compiler.lock:
        function, table = compiler.load(runner.recording({}), "kernel", links.TABLE)
    links.fill(table)
    return entry.launcher(function, runner.parameters), function
