"""A queue of work, which runs as late as CUDA would allow."""

import collections
import threading

from . import machine

MOST_PENDING = 1024  # a real queue is about as deep, and holds up the host when it is full
PATIENCE = 200  # polls, after which a host that never waits sees the work end too
_one_at_a_time = threading.RLock()


class Stream:
    """Nothing runs until the host waits for it, or for work that waits for it.

    So a wait that is missing gives wrong values every time, where a GPU would only sometimes.
    """

    def __init__(self, device, priority=0):
        self.device, self.priority = device, priority
        self.queued = self.done = self._polls = 0
        self._pending = collections.deque()

    def add(self, work, *args):
        """Queues ``work(*args)``."""
        if not machine.computes:
            return
        with _one_at_a_time:
            self._pending.append((work, args))
            self.queued += 1
            self.run(self.queued - MOST_PENDING)

    def run(self, until=None):
        """Runs the first ``until`` of all that was ever queued, or all of it."""
        with _one_at_a_time:
            while self.done < (self.queued if until is None else until):
                work, args = self._pending.popleft()
                self.done += 1
                work(*args)

    def poll(self, place):
        """Whether the work up to a place is done."""
        self._polls = self._polls + 1 if self.done < place else 0
        if self._polls > PATIENCE:
            self.run(place)
        return self.done >= place
