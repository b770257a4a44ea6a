"""A point in a GPU's queue of work."""

from __future__ import annotations

from .._core import gpu
from .._kernels.cuda.faults import raise_pending
from ._devices import current_device


class Event:
    """Marks a point in the current GPU's queue of work, to wait for it or to time from it.

    Args:
        enable_timing: Whether ``elapsed_time`` may be called.
        blocking: Whether a thread that waits for the event sleeps instead of spinning.
    """

    def __init__(self, enable_timing: bool = False, blocking: bool = False) -> None:
        gpu.require_cupy()
        self._timed, self._blocking = enable_timing, blocking
        self._gpu: int | None = None

    def record(self) -> None:
        """Puts the event after all the work that is queued so far."""
        self._gpu = current_device()
        cuda = gpu.activate(self._gpu).cuda
        self._event = cuda.Event(block=self._blocking, disable_timing=not self._timed)
        self._event.record()

    def query(self) -> bool:
        """Whether the work before the event is done."""
        return self._gpu is None or bool(self._event.done)

    def synchronize(self) -> None:
        """Waits for the work before the event."""
        if self._gpu is not None:
            self._event.synchronize()
            raise_pending(self._gpu)

    def elapsed_time(self, end_event: Event) -> float:
        """The milliseconds from this event to a later one. Both must be done."""
        if not (self._timed and end_event._timed):
            raise ValueError("Both events must be created with argument 'enable_timing=True'.")
        if self._gpu is None or end_event._gpu is None:
            raise ValueError("Both events must be recorded before calculating elapsed time.")
        if not (self.query() and end_event.query()):
            raise RuntimeError("Both events must be completed before calculating elapsed time.")
        return float(gpu.activate(self._gpu).cuda.get_elapsed_time(self._event, end_event._event))
