"""A stretch, ready to run."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from .._core import Array, Spec, namespace_of, spec_of
from .._core.dtypes import uint8
from .._core.strides import inverse_permutation, memory_order
from .._kernels.allocation import allocator, empty
from .._kernels.cpu.job_table import table_poster
from .access import Access
from .buffers import lay_out
from .chain import Chain
from .chaining import chained
from .fusion import schedule
from .kernel import Kernel, kernels_of
from .step import Step, tasks_and_buffers


class Program:
    """All its kernels run in one call of native code.

    The bases of its jobs are the stretch's numbers, the wanted buffers, the arena, and the inputs.
    """

    def __init__(self, last: Step, wanted: Collection[int]) -> None:
        self.ops, self.wanted, self._history = last.count, sorted(wanted), last.earlier
        self.device = last.device
        stages, specs = self.stages()
        sizes = {n: spec.span for n, spec in enumerate(specs) if spec and n not in wanted}
        sizes |= {x.accesses[0].buffer: x.shares.nbytes for x in stages if type(x) is Chain}
        offsets, self.arena_bytes = lay_out(stages, sizes)
        self._arena = last.numbers + len(self.wanted)
        self._homes = {buffer: (self._arena, offset) for buffer, offset in offsets.items()}
        self._homes |= {buffer: (last.numbers + k, 0) for k, buffer in enumerate(self.wanted)}
        xp, arena = namespace_of(self.device), spec_of((self.arena_bytes,), uint8, self.device)
        self._makers = [_maker(spec, xp) for spec in (*map(specs.__getitem__, self.wanted), arena)]
        self._prepare(stages)

    def _prepare(self, stages: Sequence[Any]) -> None:
        self._post = table_poster([job for stage in stages for job in stage.jobs(self._home)])

    def new_buffers(self) -> list[Array]:
        """The wanted ones, in order, and then the arena."""
        return [make() for make in self._makers]

    def run(self, numbers: Sequence[int], stream: Any, *inputs: Array) -> list[Array]:
        """The wanted buffers, whose values may be pending. Only a GPU has a ``stream``."""
        made = self.new_buffers()
        self._post(numbers, [*made, *inputs])
        return made[:-1]

    def stages(self) -> tuple[list[Kernel | Chain], list[Spec | None]]:
        """What it runs, and its buffers. To keep so many objects would slow the collector."""
        wanted, (tasks, specs) = set(self.wanted), tasks_and_buffers(self._history)
        return chained(kernels_of(schedule(tasks, wanted), wanted), wanted, len(specs)), specs

    def kernels(self) -> Iterator[tuple[Kernel, str, Any]]:
        """In the order in which they run: each with its bands, and what records its code."""
        for number, stage in enumerate(self.stages()[0]):
            if isinstance(stage, Chain):
                bands = f"{stage.bands} bands of {stage.height} rows"
                for link in stage.links:
                    (job, *_), _ = link.jobs(stage.height)
                    yield link.kernel, bands, link.kernel.text and job.keeps[0]
            else:
                yield stage, "", stage.text and self._source(number, stage)

    def _source(self, turn: int, kernel: Kernel) -> Any:
        return kernel.jobs(self._home)[0].keeps[0]

    def _home(self, x: Access) -> tuple[int, int]:
        base, start = (self._arena - x.buffer, 0) if x.buffer < 0 else self._homes[x.buffer]
        return base, start + x.offset


def _maker(spec: Spec | Any, xp: Any) -> Callable[[], Array]:
    order = None if spec.c_contiguous else memory_order(spec)
    if xp is not np:
        return partial(empty, spec.shape, spec.dtype._numpy, xp, order)
    if order is None:
        return allocator(spec.shape, spec.dtype._numpy, spec.span)
    make = allocator([spec.shape[dim] for dim in order], spec.dtype._numpy, spec.span)
    back = inverse_permutation(order)
    return lambda: make().transpose(back)
