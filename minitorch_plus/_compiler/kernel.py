"""A group, once it is known what it must store."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .access import Access
from .group import Group


class Kernel(NamedTuple):
    """Its formula, which a call lacks; the access at each place; and the numbers that it takes."""

    group: Group
    text: str
    accesses: Sequence[Access | None]
    numbers: Sequence[int]

    def steps(self) -> list[tuple[int, ...]]:
        """Each array's strides in elements, along all the dimensions of the loop."""
        zeros = (0,) * len(self.group.shape)
        return [
            (*[stride // x.dtype.itemsize for stride in x.strides], *zeros[len(x.strides) :])
            for x in filter(None, self.accesses)
        ]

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
