"""Kernels that run together, on a band of their rows at a time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from .._kernels.cpu.bands import banded_job
from .._kernels.cpu.jobs import LOCAL, Job, rebased
from .._kernels.cpu.runtime.host import BAND_BYTES
from .._kernels.threads import get_num_threads
from .access import Access
from .buffers import lay_out, padded
from .link import Link
from .shares import Shares

# A band has so many bytes of the widest rows; or else so many rows, for which a product packs B.
BAND, FEWEST_ROWS = 1 << 16, 96


class Chain:
    """A thread takes one band through all the links, so what they hand on stays in its cache.

    A buffer that only the links use is *local*: it exists for one band, in the thread's own memory.

    Attributes:
        height: The rows of a band. The last has up to half as many more, or fewer.
        accesses: That of the buffer ``own``, which holds the ``shares``; then all but local ones.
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
        self.shares = Shares(links, self.bands, rows * widest)
        heights = self.height, rows - (self.bands - 1) * self.height
        sizes = {x.buffer: step * max(heights) for x, step, _ in uses if x.buffer not in outside}
        sizes = {buffer: size for buffer, size in sizes.items() if buffer >= 0 and size}
        self._locals, self._local_bytes = lay_out([link.kernel for link in links], sizes)
        self.accesses = [self._own, *[x for x, _, _ in uses if x.buffer not in sizes]]
        self._jobs = {n: [link.jobs(n) for link in links] for n in dict.fromkeys(heights)}
        most = max(sum(map(padded, x)) for jobs in self._jobs.values() for _, x in jobs)
        if self._local_bytes + most > BAND_BYTES:
            raise NotImplementedError("a band needs too much memory")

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
        own, shares = home(self._own), self.shares
        job = banded_job(shares.tasks, self.bands, tables[0], tables[-1], own, shares.task_bytes)
        return [job, *shares.totals(own, home)]

    def _homes(self, link: Link, temporaries: Sequence[int], home: Any) -> list[Any]:
        def word(x: Access, step: int, size: int) -> tuple[int, ...]:
            if x.buffer in self._locals:
                return LOCAL, self._locals[x.buffer] + x.offset
            if x.buffer in self.shares.places:
                (base, offset), (start, *strides) = home(self._own), self.shares.places[x.buffer]
                return base, offset + start, *strides
            return *home(x), step * self.height

        homes, start = [use and word(*use) for use in link.uses], self._local_bytes
        for size in temporaries:
            homes.append((LOCAL, start))
            start += padded(size)
        return homes + [(number, 0) for number in link.kernel.numbers]


def bands_of(rows: int, widest: int) -> tuple[int, int]:
    """Their height and count, for rows of so many bytes. There are none, or two for each thread."""
    height = max(BAND // max(widest, 1), FEWEST_ROWS) // 8 * 8
    count = round(rows / height)
    return height, count if count >= 2 * get_num_threads() else 0
