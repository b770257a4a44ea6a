"""A stretch, ready to run."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import accumulate, takewhile
from typing import Any

import numpy as np

from .._core import Array, Spec, namespace_of, spec_of
from .._core.dtypes import uint8
from .._core.strides import memory_order
from .._kernels.allocation import allocator, empty
from .._kernels.cpu.fused import fused_job
from .._kernels.cpu.job_table import new_run, table_of, table_poster
from .._kernels.cpu.jobs import CONSTANT, Job
from .buffers import lay_out
from .fusion import schedule
from .kernel import Kernel, kernels_of
from .step import Step, tasks_and_buffers
from .task import Task


class Program:
    """All its kernels run in one call of native code.

    The bases of its jobs are the stretch's numbers, the wanted buffers, the arena, and the inputs.
    """

    def __init__(self, last: Step, wanted: Collection[int]) -> None:
        self.ops, self.wanted, self._history = last.count, sorted(wanted), last.earlier
        tasks, specs = tasks_and_buffers(last.earlier)
        kernels = kernels_of(schedule(tasks, wanted), wanted)
        sizes = {n: spec.span for n, spec in enumerate(specs) if spec and n not in wanted}
        offsets, self.arena_bytes = lay_out(kernels, sizes)
        self._arena = last.numbers + len(self.wanted)
        self._homes = {buffer: (self._arena, offset) for buffer, offset in offsets.items()}
        self._homes |= {buffer: (last.numbers + k, 0) for k, buffer in enumerate(self.wanted)}
        self.device = last.device
        xp, arena = namespace_of(self.device), spec_of((self.arena_bytes,), uint8, self.device)
        self._makers = [_maker(spec, xp) for spec in (*map(specs.__getitem__, self.wanted), arena)]
        self.numbers = last.numbers
        self.inputs = -min([0, *(min(kernel.group.accesses) for kernel in kernels)])
        self._needs = _needs(kernels, tasks)
        self._prepare(kernels)

    def _prepare(self, kernels: Sequence[Kernel]) -> None:
        table, self._keeps, self._starts = list[int](), list[Any](), [0]
        for jobs in map(self._jobs, kernels):
            table += table_of(jobs)
            self._keeps += [job.keeps for job in jobs]
            self._starts.append(len(table))
        self._table = np.array(table, np.int64)
        self._post_part, self._post_rest = table_poster(timed=False), table_poster(timed=True)

    def new_buffers(self) -> list[Array]:
        """The wanted ones, in order, and then the arena."""
        return [make() for make in self._makers]

    def run(self, numbers: Sequence[int], stream: Any, *inputs: Array) -> list[Array]:
        """The wanted buffers. Only a GPU has a ``stream``."""
        made = self.new_buffers()
        self.post(new_run(numbers, arrays := [*made, *inputs]), arrays)
        return made[:-1]

    def post(self, run: Array, arrays: list[Any], start: int = 0, stop: int | None = None) -> None:
        """Posts its table between two places, or to the end. It takes the list of arrays over."""
        arrays.append(self._keeps)
        if stop is None:
            self._post_rest(1, self._table, run, start, len(self._table), arrays)
        else:
            self._post_part(1, self._table, run, start, stop, arrays)

    def reach(self, tasks: int) -> int:
        """How far into its table it can run, once the stretch has so many tasks."""
        return self._starts[bisect_right(self._needs, tasks)]

    def kernels(self) -> list[Kernel]:
        """They are worked out again, since to keep so many objects would slow the collector."""
        wanted = set(self.wanted)
        return kernels_of(schedule(tasks_and_buffers(self._history)[0], wanted), wanted)

    def source(self, turn: int, kernel: Kernel) -> Any:
        """What records the code of a fused kernel."""
        return self._jobs(kernel)[0].keeps[0]

    def _jobs(self, kernel: Kernel) -> list[Job]:
        group, words = kernel.group, [x and self._word(x.buffer, x.offset) for x in kernel.accesses]
        if group.is_call:
            return [_rebased(job, words) for job in group.tasks[0].jobs]
        words += [(number, 0) for number in kernel.numbers]
        dtypes = [x.dtype for x in kernel.accesses if x]
        parts = max(task.parts for task in group.tasks)
        given = kernel.text, group.shape, kernel.steps(), dtypes
        return [fused_job(*given, words, group.reduces, parts)]  # type: ignore[arg-type]

    def _word(self, buffer: int, offset: int) -> tuple[int, int]:
        base, start = (self._arena - buffer, 0) if buffer < 0 else self._homes[buffer]
        return base, start + offset


def _needs(kernels: Sequence[Kernel], tasks: Sequence[Task]) -> list[int]:
    """How many tasks it takes to run up to each kernel, until one writes to an input."""
    counts = {id(task): count for count, task in enumerate(tasks, 1)}
    harmless = takewhile(lambda kernel: min(kernel.group.written) >= 0, kernels)
    return list(accumulate([max(counts[id(x)] for x in k.group.tasks) for k in harmless], max))


def _rebased(job: Job, homes: Sequence[Any]) -> Job:
    words = [
        (base, offset) if base == CONSTANT else (homes[base][0], homes[base][1] + offset)
        for base, offset in job.words
    ]
    return job._replace(words=words)


def _maker(spec: Spec | Any, xp: Any) -> Callable[[], Array]:
    order = None if spec.c_contiguous else memory_order(spec)
    if xp is np and order is None:
        return allocator(spec.shape, spec.dtype._numpy, spec.span)
    return partial(empty, spec.shape, spec.dtype._numpy, xp, order)
