"""Runs a table of jobs in one call, which is itself a job that can be posted."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..._core import Array
from ..._core.arrays import address
from .jobs import BASES, LOCAL, Job
from .language import Pointer, Value, Variable, loop, scratch
from .language.control import repeat_while
from .language.parameters import Int, Ints, OutInts, Reached
from .language.system import stack_words
from .runtime import backlog, compiler, entry, links, objects, scheduling
from .runtime.kernel import Kernel, kernel


def table_poster(jobs: Sequence[Job]) -> Callable[[Sequence[int], Sequence[Array]], None]:
    """The function that posts the jobs, given the numbers and the arrays that are their bases.

    Its caller answers for the arrays' sizes.
    """
    table, keeps = table_of(jobs, 2), [job.keeps for job in jobs]
    post, to_addresses = entry.poster(_launcher()), _to_addresses.launcher()

    def post_all(numbers: Sequence[int], arrays: Sequence[Array]) -> None:
        bases = np.array([0, 0, 0, *numbers, *map(id, arrays)], np.int64)
        to_addresses(1, bases, len(numbers) - LOCAL, len(bases))
        post(1, table, len(table), bases, [*arrays, keeps])

    return post_all


def table_of(jobs: Sequence[Job], size: int) -> Array:
    """For each job: its function, its tasks, how many words, and then ``size`` numbers for each."""
    table: list[int] = []
    for job in jobs:
        assert len(job.words) <= backlog.MOST_WORDS, "a job's words must fit on the stack"
        table += job.function, job.tasks, len(job.words)
        for word in job.words:
            table += *word, *[0] * (size - len(word))
    return np.array(table, np.int64)


def each_job(table: Pointer, stop: Value, size: int) -> Iterator[Pointer]:
    """A loop over such a table."""
    place = Variable(0)
    for _ in repeat_while(lambda: place.value < stop):
        yield (job := table + place.value)
        place.value += 3 + size * job[2]


@kernel
def _to_addresses(task: Int, words: OutInts, start: Int, stop: Int) -> None:
    """From the ``id`` of each array to its data, since the array may die before the jobs run."""
    words[BASES - LOCAL] = (words + -LOCAL).address
    for at in loop(start, stop):
        words[at] = objects.field(words[at], objects.DATA)


def _run_table(task: Int, table: Ints, stop: Int, bases: Ints, reached: Reached) -> None:
    board, words = links.shared_board(), stack_words(backlog.MOST_WORDS)
    for job in each_job(table, stop, 2):
        for k in loop(job[2]):
            words[k] = bases[job[3 + 2 * k] - LOCAL] + job[4 + 2 * k]
        scheduling.run_job(board, job[0], words.address, job[1], scratch().address)


@functools.cache
def _launcher() -> Callable[..., None]:
    runner = Kernel(_run_table)
    with compiler.lock:
        function, table = compiler.load(runner.recording({}), "kernel", links.TABLE)
    links.fill(table, address(backlog.the_board))
    return entry.launcher(function, runner.parameters)
