"""An operation that has been started."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TypeAlias

# Says whether an operation has finished, and keeps its buffers alive until then.
Poll: TypeAlias = Callable[[], bool]


class Pending:
    """An operation in flight, with what is needed to say who is holding it up.

    Args:
        name: What the user called.
        poll: Moves it along.
        peers: The ranks of the job that take part.
        key: Names the series of operations to which it belongs.
        number: Its place in that series. A peer that left after fewer will never take part.
    """

    def __init__(
        self, name: str, poll: Poll, peers: Sequence[int], key: Hashable = None, number: int = 0
    ) -> None:
        self.name, self.poll, self.peers, self.key, self.number = name, poll, peers, key, number
        self.afterwards: list[Callable[[], object]] = []
        self.listeners: list[Callable[[], object]] = []  # the user's code, which may communicate
        self.finished = False

    def advance(self) -> None:
        """Polls once, and delivers the results if they have come."""
        if not self.finished and self.poll():
            while self.afterwards:
                self.afterwards.pop(0)()
            self.finished = True
