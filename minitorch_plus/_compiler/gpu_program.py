"""A stretch, ready to run on a GPU."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import Array, gpu
from .._core.arrays import address
from .._kernels.cuda.formula_launch import FormulaLaunch, Layout, prepared
from .kernel import Kernel
from .program import Program


class GpuProgram(Program):
    """Each of its kernels is one launch of a formula. Products are no part of it."""

    def _prepare(self, kernels: Sequence[Kernel]) -> None:
        index = self.device.index or 0
        cupy = gpu.activate(index)
        self._launches: list[tuple[FormulaLaunch, list[tuple[int, int]], Array]] = []
        for kernel in kernels:
            launch = prepared(kernel.text, _layouts(kernel), cupy, index)
            assert launch is not None, "a group is small enough for a kernel's arguments"
            homes = [self._home(x) for x in kernel.accesses if x]
            self._launches.append((launch, homes, np.array(kernel.numbers, np.intp)))

    def run(self, numbers: Sequence[int], stream: Any, *inputs: Array) -> list[Array]:
        """The work goes on the ``stream``, which need not be current any more."""
        current = gpu.activate(self.device.index or 0).cuda.get_current_stream()
        stream.use()
        try:
            made, words = self.new_buffers(), np.array(numbers, np.int64)
            bases = [*numbers, *map(address, (*made, *inputs))]
            for launch, homes, own in self._launches:
                launch([bases[base] + offset for base, offset in homes], words[own])
        finally:
            current.use()
        return made[:-1]

    def _source(self, turn: int, kernel: Kernel) -> str:
        """The CUDA C of a kernel."""
        return self._launches[turn][0].source()


def _layouts(kernel: Kernel) -> tuple[Layout, ...]:
    """An array has one element along each dimension where it stands still. The last is the loop."""
    shape, layouts = kernel.group.shape, list[Layout]()
    for place, (x, steps) in enumerate(
        zip(filter(None, kernel.accesses), kernel.steps(), strict=True)
    ):
        own = tuple([size if step else 1 for size, step in zip(shape, steps, strict=True)])
        layouts.append((place, own, tuple([step * x.dtype.itemsize for step in steps]), x.dtype))
    return *layouts, (-1, shape, shape, np.dtype(bool))
