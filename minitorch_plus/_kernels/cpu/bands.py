"""Runs several jobs as one, on a band of their rows at a time."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.arrays import address
from .job_table import each_job, table_of
from .jobs import BASES, CONSTANT, LOCAL, Job
from .language import Int, Ints, OutFloats, loop, scratch, select, share
from .language.system import call, stack_words
from .language.trace import VOID
from .runtime.backlog import MOST_WORDS
from .runtime.host import SCRATCH_BYTES
from .runtime.kernel import kernel


@kernel
def _run_bands(
    task: Int, tasks: Int, bands: Int, usual: Ints, usual_stop: Int, last: Ints, last_stop: Int,
    bases: Ints, totals: OutFloats, size: Int,
) -> None:  # fmt: skip
    words, own = stack_words(MOST_WORDS), scratch().address
    (totals + task * size).clear(size)
    for band in loop(*share(task, tasks, bands)):
        is_last = band.equals(bands - 1)
        for job in each_job(usual.unless(is_last, last), select(is_last, last_stop, usual_stop), 4):
            for k in loop(job[2]):
                base, offset, by_band, by_task = (job[3 + 4 * k + at] for at in range(4))
                start = select(base.equals(LOCAL), own + SCRATCH_BYTES, bases[base])
                words[k] = start + offset + band * by_band + task * by_task
            for part in loop(job[1]):
                call(job[0], VOID, words.address, part, own)


def banded_job(
    tasks: int, bands: int, usual: Sequence[Job], last: Sequence[Job], totals: tuple[int, int],
    size: int,
) -> Job:  # fmt: skip
    """The ``usual`` jobs are for each band but the ``last``.

    Their words have strides from one band to the next, and from one task to the next. Each task
    first clears its own ``size`` bytes of the ``totals``.
    """
    tables = [table_of(jobs, 4) for jobs in (usual, last)]
    numbers = tasks, bands, address(tables[0]), len(tables[0]), address(tables[1]), len(tables[1])
    words = [*[(CONSTANT, x) for x in numbers], (BASES, 0), totals, (CONSTANT, size // 4)]
    keeps = tables, [job.keeps for job in (*usual, *last)]
    return Job(_run_bands.address(), tasks, words, keeps)
