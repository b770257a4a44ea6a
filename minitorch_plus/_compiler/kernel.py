"""A group, once it is known what it must store."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from .._core import Shape
from .._kernels.cpu.fused import fused_job
from .._kernels.cpu.jobs import Job, rebased
from .access import Access
from .cut import Cut
from .group import Group


class Kernel(NamedTuple):
    """Its formula, which a call lacks; the access at each place; and the numbers that it takes."""

    group: Group
    text: str
    accesses: Sequence[Access | None]
    numbers: Sequence[int]

    @property
    def written(self) -> set[int]:
        return self.group.written

    @property
    def cut(self) -> Cut | None:
        return self.group.tasks[0].cut

    def steps(self) -> list[tuple[int, ...]]:
        """Each array's strides in elements, along all the dimensions of the loop."""
        zeros = (0,) * len(self.group.shape)
        return [
            (*[stride // x.dtype.itemsize for stride in x.strides], *zeros[len(x.strides) :])
            for x in filter(None, self.accesses)
        ]

    def job(self, shape: Shape, steps: Sequence[Shape], tasks: int) -> Job:
        """That of a formula. Its bases are its places, and then its numbers."""
        words = [(base, 0) for base in range(len(self.accesses) + len(self.numbers))]
        dtypes = [x.dtype for x in self.accesses if x]
        return fused_job(self.text, shape, steps, dtypes, words, self.group.reduces, tasks)

    def jobs(self, home: Callable[[Access], Any]) -> list[Job]:
        """They do all its work, given the word for each access."""
        group, homes = self.group, [x and home(x) for x in self.accesses]
        homes += [(number, 0) for number in self.numbers]
        jobs = group.tasks[0].jobs or [self.job(group.shape, self.steps(), group.parts)]
        return [rebased(job, homes) for job in jobs]

    def may_share(self, old: int, new: int) -> bool:
        """Whether each turn reads its element of one buffer just where it writes the other's."""
        group = self.group
        if group.is_call or old in group.written or group.parts:
            return False
        return len({x[1:] for x in group.accesses[old] | group.accesses[new]}) == 1


def kernels_of(groups: Sequence[Group], wanted: Collection[int]) -> list[Kernel]:
    """A buffer that one group alone uses, and that no one wants afterwards, never exists."""
    users = Counter(buffer for group in groups for buffer in group.accesses)

    def is_stored(buffer: int) -> bool:
        return buffer < 0 or buffer in wanted or users[buffer] > 1

    return [
        Kernel(group, "", group.tasks[0].accesses, ())
        if group.is_call
        else Kernel(group, *group.formula(is_stored))
        for group in groups
    ]
