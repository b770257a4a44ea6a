"""A kernel, seen as work on each of some rows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import Any, NamedTuple

from .._core import Shape
from .._kernels.cpu.jobs import Job
from .access import Access
from .kernel import Kernel
from .window import Window


class Link(NamedTuple):
    """One of a ``Chain``.

    Attributes:
        uses: For each place: the access; the bytes from one row to the next; and the bytes over
            which one row's work is spread. All rows meet the same elements if there is no step.
        inner: The dimensions that a loop has within a row.
    """

    kernel: Kernel
    uses: Sequence[tuple[Access, int, int] | None]
    inner: Shape = ()

    @property
    def adds(self) -> bool:
        return bool(self.kernel.cut and self.kernel.cut.adds)

    def sums(self) -> list[tuple[Access, int]]:
        """The results to which every row adds, and their bytes."""
        written = self.kernel.written
        uses = filter(None, self.uses)
        return [(x, size) for x, step, size in uses if x.buffer in written and not step]

    def jobs(self, rows: int) -> tuple[list[Job], list[int]]:
        """Those for one band, and the bytes of their temporaries."""
        kernel = self.kernel
        if kernel.cut:
            return kernel.cut.jobs(rows)
        outer = len(kernel.group.shape) - len(self.inner)
        steps = [own[outer - 1 :] for own in kernel.steps()]
        return [kernel.job((rows, *self.inner), steps, kernel.group.parts or 1)], []


def link_of(kernel: Kernel, rows: int) -> Link | None:
    """None if its work does not divide into so many rows."""
    if not kernel.group.is_call:
        return _loop(kernel, rows)
    if not (cut := kernel.cut) or cut.rows != rows:
        return None
    uses = [
        x and (x, 0 if axis is None else row.strides[axis], row.span)
        for x, row, axis in zip(kernel.accesses, cut.narrowed(1), cut.axes, strict=False)
    ]
    return Link(kernel, uses)


def _loop(kernel: Kernel, rows: int) -> Link | None:
    group, shape = kernel.group, kernel.group.shape
    counts = list(accumulate(shape[: len(shape) - group.reduces], mul))
    if rows not in counts:
        return None
    outer, uses = counts.index(rows) + 1, list[Any]()
    totals = {task.accesses[task.written[0]] for task in group.tasks if task.parts}
    for x in filter(None, kernel.accesses):
        strides = (*x.strides, *[0] * len(shape))[: len(shape)]
        whole = Window(x.buffer, x.offset, shape, strides, x.dtype).joined(outer)
        if not whole or (x in totals and whole.strides[0]):
            return None
        size = whole.narrowed(0, 0, 1).span * (group.parts if x in totals else 1)
        uses.append((x, whole.strides[0], size))
    return Link(kernel, uses, shape[outer:])
