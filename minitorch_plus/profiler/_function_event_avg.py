"""One row of a profile."""

from __future__ import annotations

from collections.abc import Sequence

from ._function_event import FunctionEvent, kind_of


class FunctionEventAvg:
    """The totals of several events. Times are in microseconds, and memory is in bytes.

    Attributes:
        key: The function's name, with ``_backward`` after it for its derivative.
        count: The number of calls.
        cpu_time_total: Their time together; ``self_cpu_time_total`` leaves out their children's.
        cpu_time: The mean, which lies between ``cpu_time_min`` and ``cpu_time_max``.
        cpu_memory_usage: The bytes that they allocated, also called ``allocated_bytes``.
        kernel: ``"tuned"``, ``"reference"`` or ``"mixed"``; empty if nothing was computed.
        kernels: Pairs of a kernel's name and ``"tuned"`` or ``"reference"``.
        layer: Like ``input_shapes`` and ``stack``, set only if the rows are grouped by it.
    """

    def __init__(self, key: str, events: Sequence[FunctionEvent], phase: str = "") -> None:
        times = [event.cpu_time_total for event in events]
        self.key, self.phase, self.count = key, phase, len(events)
        self.cpu_time_total = sum(times)
        self.cpu_time_min, self.cpu_time_max = min(times, default=0.0), max(times, default=0.0)
        mean = self.cpu_time_total / max(self.count, 1)
        self.cpu_time = min(max(mean, self.cpu_time_min), self.cpu_time_max)  # despite rounding
        self.self_cpu_time_total = sum(event.self_cpu_time_total for event in events)
        self.cpu_memory_usage = self.allocated_bytes = sum(e.cpu_memory_usage for e in events)
        self.self_cpu_memory_usage = sum(event.self_cpu_memory_usage for event in events)
        self.flops = sum(event.flops for event in events)
        self.kernels = {kernel for event in events for kernel in event.kernels}
        self.kernel = kind_of(self.kernels)
        self.layer = ""
        self.input_shapes: list[list[int]] = []
        self.stack: list[str] = []
        self._events = events

    def __repr__(self) -> str:
        return f"<FunctionEventAvg {self.key!r} count={self.count} {self.cpu_time_total:.1f}us>"
