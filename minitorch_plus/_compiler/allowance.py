"""Keeps Python's cycle collector from counting a step's graph."""

from __future__ import annotations

import gc
from threading import Lock

OBJECTS_PER_NODE = 6  # with its edges and what it saves
_turn = Lock()  # the threshold is the whole process's, so one thread at a time may raise it


class Allowance:
    """Raises the collector's first threshold, for one step, by the size of the latest graph.

    A graph has no cycles, but lives long enough to pass for old. So one of a thousand nodes sets
    off a collection of the whole heap every twenty steps, and those can take a third of the time.

    It ends with the compiled call, or after as many ops as it allows objects. So the user's own
    cycles wait about a step longer, even if the call runs for hours.

    Attributes:
        nodes: How many the latest backward pass met.
    """

    def __init__(self) -> None:
        self.nodes = self._usual = self._raised = self._ops_left = 0

    def begin(self) -> None:
        """A threshold of 0 turns the collector off, and a small graph stays under the usual one."""
        usual, objects = gc.get_threshold()[0], OBJECTS_PER_NODE * self.nodes
        if 0 < usual < objects and _turn.acquire(blocking=False):
            self._usual, self._raised, self._ops_left = usual, usual + objects, objects
            gc.set_threshold(self._raised)

    def spend(self, ops: int) -> None:
        self._ops_left -= ops
        if self._ops_left < 0:
            self.end()

    def end(self) -> None:
        """A threshold that the user has set meanwhile stays."""
        raised, self._raised = self._raised, 0
        if raised:
            if gc.get_threshold()[0] == raised:
                gc.set_threshold(self._usual)
            _turn.release()
