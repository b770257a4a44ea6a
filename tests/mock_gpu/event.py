"""A point in a stream."""

import time


class Event:
    def __init__(self, device):
        self.device, self.stream, self.place, self.time = device, None, 0, 0.0

    def record(self, stream):
        self._stamp()
        if stream.done < stream.queued:
            stream.add(self._stamp)
        self.stream, self.place = stream, stream.queued

    def _stamp(self):
        self.time = time.perf_counter()
