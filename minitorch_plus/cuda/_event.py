"""A point in a stream."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._core import gpu
from .._core.device import device as Device
from .._dispatch.deferring import settle_all
from .._kernels.cuda.faults import raise_pending
from ._devices import gpu_of

if TYPE_CHECKING:
    from ._stream import Stream


class Event:
    """Marks a point in a stream, for the host or another stream to wait for, or to time from.

    Args:
        enable_timing: Whether ``elapsed_time`` may be called.
        blocking: Whether a thread that waits for the event sleeps instead of spinning.

    Attributes:
        device: The GPU on which it was recorded; None until then.
    """

    def __init__(self, enable_timing: bool = False, blocking: bool = False) -> None:
        gpu.require_cupy()
        self._timed, self._blocking = enable_timing, blocking
        self.device: Device | None = None

    def record(self, stream: Stream | None = None) -> None:
        """Puts the event after all that is queued on a stream, by default the current one."""
        where, queue = _place_of(stream)
        if self.device not in (None, where):
            raise RuntimeError(
                f"Event device {self.device} does not match recording stream's device {where}."
            )
        if self.device is None:
            self._event = gpu.require_cupy().cuda.Event(self._blocking, not self._timed)
        self._event.record(queue)
        self.device, self._queue = where, queue

    def wait(self, stream: Stream | None = None) -> None:
        """Makes the future work of a stream, by default the current one, wait for the event."""
        if self.device is not None:
            _place_of(stream)[1].wait_event(self._event)

    def query(self) -> bool:
        """Whether the work before the event is done."""
        return self.device is None or bool(self._event.done)

    def synchronize(self) -> None:
        """Waits for the work before the event."""
        if self.device is not None:
            self._event.synchronize()
            raise_pending(self.device.index or 0, self._queue)

    def elapsed_time(self, end_event: Event) -> float:
        """The milliseconds from this event to a later one. Both must be done."""
        if not (self._timed and end_event._timed):
            raise ValueError("Both events must be created with argument 'enable_timing=True'.")
        if self.device is None or end_event.device is None:
            raise ValueError("Both events must be recorded before calculating elapsed time.")
        if not (self.query() and end_event.query()):
            raise RuntimeError("Both events must be completed before calculating elapsed time.")
        cuda = gpu.activate(self.device.index or 0).cuda
        return float(cuda.get_elapsed_time(self._event, end_event._event))


def _place_of(stream: Stream | None) -> tuple[Device, Any]:
    """A stream's GPU, which becomes CuPy's current one, and CuPy's stream."""
    if stream is not None:
        return stream.device, stream._activated()
    settle_all()
    where = gpu_of(None)
    return where, gpu.activate(where.index or 0).cuda.get_current_stream()
