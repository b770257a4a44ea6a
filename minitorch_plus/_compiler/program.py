"""A stretch, ready to run."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import numpy as np

from .._core import Array, Spec, namespace_of, spec_of
from .._core.dtypes import uint8
from .._core.strides import memory_order
from .._kernels.allocation import allocator, empty
from .._kernels.cpu.fused import fused_job
from .._kernels.cpu.job_table import table_poster
from .._kernels.cpu.jobs import CONSTANT, Job
from .buffers import lay_out
from .fusion import schedule
from .kernel import Kernel, kernels_of
from .step import Step, tasks_and_buffers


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
        self._prepare(kernels)

    def _prepare(self, kernels: Sequence[Kernel]) -> None:
        self._post = table_poster([job for kernel in kernels for job in self._jobs(kernel)])

    def new_buffers(self) -> list[Array]:
        """The wanted ones, in order, and then the arena."""
        return [make() for make in self._makers]

    def run(self, numbers: Sequence[int], stream: Any, *inputs: Array) -> list[Array]:
        """The wanted buffers, whose values may be pending. Only a GPU has a ``stream``."""
        made = self.new_buffers()
        self._post(numbers, [*made, *inputs])
        return made[:-1]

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
        given = kernel.text, group.shape, kernel.steps(), dtypes
        return [fused_job(*given, words, group.reduces, group.parts)]  # type: ignore[arg-type]

    def _word(self, buffer: int, offset: int) -> tuple[int, int]:
        base, start = (self._arena - buffer, 0) if buffer < 0 else self._homes[buffer]
        return base, start + offset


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
