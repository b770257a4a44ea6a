"""An event, which is done as soon as it is recorded."""

import time

from .._machine import transfers


class Event:
    done = True

    def __init__(self, block=False, disable_timing=False):
        self._time = None

    def record(self):
        self._time = time.perf_counter()

    def synchronize(self):
        transfers.append(("wait", "an event"))
