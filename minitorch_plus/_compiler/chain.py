"""Kernels that run together, on a band of their rows at a time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import numpy as np

from .._kernels.cpu.bands import banded_job
from .._kernels.cpu.gemm import add_parts
from .._kernels.cpu.jobs import LOCAL, Job, rebased
from .._kernels.cpu.launching import TASKS_PER_THREAD
from .._kernels.cpu.runtime.host import BAND_BYTES
from .._kernels.threads import get_num_threads
from .access import Access
from .buffers import lay_out, padded
from .cut import call_jobs
from .link import Link
from .window import Window

# A band has so many bytes of the widest rows; or else so many rows, for which a product packs B.
BAND, FEWEST_ROWS = 1 << 16, 96


class Chain:
    """A thread takes one band through all the links, so what they hand on stays in its cache.

    A buffer that only the links use is *local*: it exists for one band, in the thread's own memory.
    A sum over the rows is made in shares, which are added afterwards.

    Attributes:
        height: The rows of a band. The last may have fewer.
        accesses: One for each buffer that is not local, and for ``own``, which holds the shares.
        own_bytes: The size of that.
    """

    def __init__(
        self, links: Sequence[Link], rows: int, outside: Collection[int], own: int
    ) -> None:
        """``NotImplementedError`` means that the kernels had better run one by one."""
        self.links, self._own = links, Access(own, 0, (), np.dtype(np.uint8))
        uses = [use for link in links for use in link.uses if use]
        widest = max(min(step, size) for _, step, size in uses)
        self.height, self.bands = bands_of(rows, widest)
        if not self.bands:
            raise NotImplementedError("it has too few rows")
        self._tasks = self._count_tasks(rows * widest)
        self._place_shares()
        sizes = {x.buffer: step * self.height for x, step, _ in uses if x.buffer not in outside}
        sizes = {buffer: size for buffer, size in sizes.items() if buffer >= 0 and size}
        self._locals, self._local_bytes = lay_out([link.kernel for link in links], sizes)
        self.accesses = [self._own, *[x for x, _, _ in uses if x.buffer not in sizes]]
        heights = self.height, rows - (self.bands - 1) * self.height
        self._jobs = {n: [link.jobs(n) for link in links] for n in dict.fromkeys(heights)}
        most = max(sum(map(padded, x)) for jobs in self._jobs.values() for _, x in jobs)
        if self._local_bytes + most > BAND_BYTES:
            raise NotImplementedError("a band needs too much memory")

    def _count_tasks(self, flow: int) -> int:
        """A link that adds has a share for each task. Those must be small beside the rows."""
        added = sum(size for link in self.links if link.adds for _, size in link.sums())
        if not added:
            return self.bands
        threads = get_num_threads()
        if added * threads > flow:
            raise NotImplementedError("its shares would be too large")
        each = min(max(flow // (2 * added * threads), 1), TASKS_PER_THREAD)
        return min(each * threads, self.bands)

    def _place_shares(self) -> None:
        """First the shares of each task, side by side; then those of each sum, band by band."""
        self._shares: dict[int, tuple[int, int, int]] = {}  # an offset, and both strides
        added = [sum_ for link in self.links if link.adds for sum_ in link.sums()]
        self._task_bytes, start = sum(padded(size) for _, size in added), 0
        for x, size in added:
            self._shares[x.buffer] = start, 0, self._task_bytes
            start += padded(size)
        start *= self._tasks
        for x, size in [sum_ for link in self.links if not link.adds for sum_ in link.sums()]:
            self._shares[x.buffer] = start, padded(size), 0
            start += padded(size) * self.bands
        self.own_bytes = start

    def may_share(self, old: int, new: int) -> bool:
        return False

    def jobs(self, home: Callable[[Access], Any]) -> list[Job]:
        """They do all its work, given the word for each access that is not local."""
        tables = [
            [
                rebased(job, self._homes(link, temporaries, home))
                for link, (jobs, temporaries) in zip(self.links, found, strict=True)
                for job in jobs
            ]
            for found in self._jobs.values()
        ]
        own = home(self._own)
        jobs = [banded_job(self._tasks, self.bands, tables[0], tables[-1], own, self._task_bytes)]
        for link in self.links:
            for x, size in link.sums():
                start, *strides = self._shares[x.buffer]
                shape = self._tasks if link.adds else self.bands, size // x.dtype.itemsize
                shares = Window(0, 0, shape, (max(strides), x.dtype.itemsize), x.dtype)
                windows = shares, shares.reshaped(shape[1])
                (job,), _ = call_jobs(partial(add_parts, adds=link.adds), windows)
                jobs.append(rebased(job, [(own[0], own[1] + start), home(x)]))
        return jobs

    def _homes(self, link: Link, temporaries: Sequence[int], home: Any) -> list[Any]:
        def word(x: Access, step: int, size: int) -> tuple[int, ...]:
            if x.buffer in self._locals:
                return LOCAL, self._locals[x.buffer] + x.offset
            if x.buffer in self._shares:
                (base, offset), (start, *strides) = home(self._own), self._shares[x.buffer]
                return base, offset + start, *strides
            return *home(x), step * self.height

        homes, start = [use and word(*use) for use in link.uses], self._local_bytes
        for size in temporaries:
            homes.append((LOCAL, start))
            start += padded(size)
        return homes + [(number, 0) for number in link.kernel.numbers]


def bands_of(rows: int, widest: int) -> tuple[int, int]:
    """Their height and count, for rows of so many bytes. There are none, or two for each thread."""
    threads = get_num_threads()
    count = rows // max(BAND // max(widest, 1), FEWEST_ROWS) // threads * threads
    if count < 2 * threads:
        return rows, 0
    height = -(-rows // (8 * count)) * 8
    return height, -(-rows // height)
