"""Loops that run as one."""

from __future__ import annotations

from collections.abc import Callable

from .._kernels.ir import steps_of
from .._kernels.ir.formula import ALONG_ROWS, STORES, lines_taken
from .access import Access
from .task import Task

# A larger group would run out of registers, and take long to compile.
MOST_STEPS = 60


class Group:
    """One kernel: loops that meet each element of a written buffer at the same turn, or one call.

    Attributes:
        accesses: For each buffer, the ways in which the tasks meet it.
        written: The buffers that they write.
        parts: That of those which accumulate, since each has room for just so many totals.
    """

    def __init__(self, task: Task) -> None:
        self.tasks, self.shape = [task], task.shape
        self.reduces, self.parts = task.reduces, task.parts
        self.is_call, self.steps = bool(task.jobs), len(steps_of(task.text))
        self.accesses: dict[int, set[Access]] = {}
        for access in filter(None, task.accesses):
            self.accesses.setdefault(access.buffer, set()).add(access)
        self.written = {task.accesses[place].buffer for place in task.written}  # type: ignore[union-attr]

    def can_take(self, other: Group) -> bool:
        if self.is_call or other.is_call or self.steps + other.steps > MOST_STEPS:
            return False
        if self.parts and other.parts and self.parts != other.parts:
            return False
        if not (
            self.shape == other.shape or self._has_rows_for(other) or other._has_rows_for(self)
        ):
            return False
        return all(
            len(self.accesses[buffer] | other.accesses[buffer]) == 1
            for buffer in self.accesses.keys() & other.accesses.keys()
            if buffer in self.written or buffer in other.written
        )

    def _has_rows_for(self, other: Group) -> bool:
        """Whether the other has one turn for each row of this one."""
        return self.reduces and not other.reduces and other.shape == self.shape[:-1]

    def take(self, other: Group, first: bool) -> None:
        """Adds the other's tasks, before or after these."""
        self.tasks = other.tasks + self.tasks if first else self.tasks + other.tasks
        self.shape = max(self.shape, other.shape, key=len)
        self.reduces |= other.reduces
        self.parts = self.parts or other.parts
        self.steps += other.steps
        self.written |= other.written
        for buffer, ways in other.accesses.items():
            self.accesses.setdefault(buffer, set()).update(ways)

    def formula(self, is_stored: Callable[[int], bool]) -> tuple[str, list[Access], list[int]]:
        """The text of all the loops; the access at each place; and which numbers it takes.

        What one loop stores and a later one loads is passed straight on, rounded as memory would
        round it. It reaches memory only if its buffer ``is_stored``.
        """
        lines: dict[str, int] = {}
        places: dict[Access, int] = {}
        stores: dict[Access, tuple[str, str, int]] = {}
        numbers: list[int] = []

        def step(*parts: object) -> int:
            return lines.setdefault(" ".join(map(str, parts)), len(lines))

        def load(dtype: str, access: Access) -> int:
            if access not in stores:
                return step("load", dtype, places.setdefault(access, len(places)))
            line = stores[access][2]
            return step("round", access.dtype.name, line) if "float" in dtype else line

        for task in self.tasks:
            own: list[int] = []
            for name, dtype, at in steps_of(task.text):
                if name == "load":
                    own.append(load(dtype, task.accesses[at[0]]))  # type: ignore[arg-type]
                elif name == "number":
                    own.append(step(name, dtype, len(numbers)))
                    numbers.append(task.first_number + at[0])
                elif name in STORES:
                    stores[task.accesses[at[1]]] = name, dtype, own[at[0]]  # type: ignore[index]
                else:
                    own.append(step(name, dtype, *[own[line] for line in at]))
        for access, (name, dtype, line) in stores.items():
            if is_stored(access.buffer):
                step(name, dtype, line, places.setdefault(access, len(places)))
        return _without_dead_lines("\n".join(lines)), list(places), numbers


def _without_dead_lines(text: str) -> str:
    """A reduction stays, since it is what tells a target to take whole rows, and each just once."""
    steps, alive = steps_of(text), set[int]()
    for line in reversed(range(len(steps))):
        if line in alive or steps[line][0] in (*STORES, *ALONG_ROWS):
            alive.update([line, *lines_taken(steps[line])])
    renumbered, kept = {line: new for new, line in enumerate(sorted(alive))}, []
    for name, dtype, at in map(steps.__getitem__, renumbered):
        taken = [renumbered[line] for line in lines_taken((name, dtype, at))]
        kept.append(" ".join(map(str, [name, dtype, *taken, *at[len(taken) :]])))
    return "\n".join(kept)
