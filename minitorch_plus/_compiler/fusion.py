"""Decides which tasks run, and which of them run together."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .group import Group
from .task import Task


def schedule(tasks: Sequence[Task], wanted: Collection[int]) -> list[Group]:
    """The kernels that fill the wanted buffers, and make all the writes to inputs."""
    groups = [Group(task) for task in _alive(tasks, wanted)]
    # Each loop first sinks into the next one that needs it, so that whole trees are fused. Then
    # each group rises into the last one that it needs, which joins the branches of a fork.
    groups = _gathered(groups[::-1], backwards=True)[::-1]
    return _gathered(groups, backwards=False)


def _alive(tasks: Sequence[Task], wanted: Collection[int]) -> list[Task]:
    needed, alive = set(wanted), []
    for task in reversed(tasks):
        buffers = [access and access.buffer for access in task.accesses]
        if any(buffers[place] in needed or buffers[place] < 0 for place in task.written):
            alive.append(task)
            needed.update(buffers)
    return alive[::-1]


def _gathered(groups: Sequence[Group], backwards: bool) -> list[Group]:
    """Moves each group toward the front, as far as it may go, and joins it to the one there."""
    done: list[Group] = []
    last_write: dict[int, int] = {}  # by buffer: the latest of those that writes it
    last_use: dict[int, int] = {}
    for group in groups:
        # It may not pass a write to what it uses, nor a use of what it writes.
        at = max(
            (last_use if buffer in group.written else last_write).get(buffer, -1)
            for buffer in group.accesses
        )
        if at >= 0 and done[at].can_take(group):
            done[at].take(group, first=backwards)
        else:
            at = len(done)
            done.append(group)
        for buffer in group.accesses:
            last_use[buffer] = max(last_use.get(buffer, -1), at)
        last_write.update(dict.fromkeys(group.written, at))
    return done
