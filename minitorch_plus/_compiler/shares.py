"""How a chain makes sums over its rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from .._kernels.cpu.gemm import add_parts
from .._kernels.cpu.jobs import Job, rebased
from .._kernels.cpu.launching import TASKS_PER_THREAD
from .._kernels.threads import get_num_threads
from .access import Access
from .buffers import padded
from .cut import call_jobs
from .link import Link
from .window import Window


class Shares:
    """Each band writes its own share of a sum. A link that ``adds`` has one for each task.

    They are added afterwards, in order, so no result depends on which thread ran which band.

    Attributes:
        tasks: Those among which the bands are dealt out.
        task_bytes: The size of one task's shares. They lie first, and start as zeros.
        places: By buffer: where its first share lies, and the strides by band and by task.
        nbytes: The size of them all.
    """

    def __init__(self, links: Sequence[Link], bands: int, flow: int) -> None:
        """Those of tasks must be small beside the ``flow``, which is the bytes of all the rows."""
        self._sums = [(x, size, link.adds) for link in links for x, size in link.sums()]
        self._bands = self.tasks = bands
        self.task_bytes = sum(padded(size) for _, size, adds in self._sums if adds)
        if self.task_bytes:
            threads = get_num_threads()
            if not (room := flow // (self.task_bytes * threads)):
                raise NotImplementedError("its shares would be too large")
            self.tasks = min(threads * min(room // 2 or 1, TASKS_PER_THREAD), bands)
        self.places: dict[int, tuple[int, int, int]] = {}
        within, self.nbytes = 0, self.tasks * self.task_bytes
        for x, size, adds in self._sums:
            if adds:
                self.places[x.buffer] = within, 0, self.task_bytes
                within += padded(size)
            else:
                self.places[x.buffer] = self.nbytes, padded(size), 0
                self.nbytes += padded(size) * bands

    def totals(self, own: tuple[int, int], home: Callable[[Access], Any]) -> Iterator[Job]:
        """The jobs that add them up, given their ``own`` word and that of each sum."""
        for x, size, adds in self._sums:
            (start, *strides), length = self.places[x.buffer], size // x.dtype.itemsize
            shape = self.tasks if adds else self._bands, length
            shares = Window(0, 0, shape, (max(strides), x.dtype.itemsize), x.dtype)
            (job,), _ = call_jobs(partial(add_parts, adds=adds), [shares, shares.reshaped(length)])
            yield rebased(job, [(own[0], own[1] + start), home(x)])
