"""Runs a table of jobs in one call, which is itself a job that can be posted."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from ..._core import Array
from ..._core.arrays import address
from .jobs import Job
from .language import Value, Variable, loop
from .language.control import repeat_while
from .language.parameters import Int, Ints, OutInts, Reached
from .language.system import stack_words
from .language.trace import I64, Trace, builder
from .runtime import backlog, compiler, entry, links, objects, scheduling
from .runtime.kernel import Kernel, kernel


def table_poster(jobs: Sequence[Job]) -> Callable[[Sequence[int], Sequence[Array]], None]:
    """The function that posts the jobs, given the numbers and the arrays that are their bases.

    Its caller answers for the arrays' sizes.
    """
    words: list[int] = []  # for each job: its function, its tasks, how many words, and then those
    for job in jobs:
        assert len(job.words) <= backlog.MOST_WORDS, "a job's words must fit on the stack"
        words += job.function, job.tasks, len(job.words), *chain.from_iterable(job.words)
    table, keeps = np.array(words, np.int64), [job.keeps for job in jobs]
    post = entry.poster(_launcher())

    def post_all(numbers: Sequence[int], arrays: Sequence[Array]) -> None:
        bases = np.array([0, *numbers, *map(id, arrays)], np.int64)  # the first is for constants
        _to_addresses(1, bases, 1 + len(numbers), len(bases))
        post(1, table, len(table), bases, [*arrays, keeps])

    return post_all


@kernel
def _to_addresses(task: Int, words: OutInts, start: Int, stop: Int) -> None:
    """From the ``id`` of each array to its data, since the array may die before the jobs run."""
    for at in loop(start, stop):
        words[at] = objects.field(words[at], objects.DATA)


def _run_table(task: Int, table: Ints, stop: Int, bases: Ints, reached: Reached) -> None:
    own_scratch = Value(builder().ptrtoint(Trace.current.scratch, I64))
    board, words = links.shared_board(), stack_words(backlog.MOST_WORDS)
    place = Variable(0)
    for _ in repeat_while(lambda: place.value < stop):
        job = table + place.value
        for k in loop(job[2]):
            words[k] = bases[1 + job[3 + 2 * k]] + job[4 + 2 * k]
        scheduling.run_job(board, job[0], words.address, job[1], own_scratch)
        place.value += 3 + 2 * job[2]


@functools.cache
def _launcher() -> Callable[..., None]:
    runner = Kernel(_run_table)
    with compiler.lock:
        function, table = compiler.load(runner.recording({}), "kernel", links.TABLE)
    links.fill(table, address(backlog.the_board))
    return entry.launcher(function, runner.parameters)
