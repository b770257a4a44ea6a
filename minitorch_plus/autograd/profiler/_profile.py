"""The older interface of the profiler."""

from __future__ import annotations

from typing import Any

from ... import profiler


class profile(profiler.profile):
    """``profiler.profile``, with the arguments and attributes of PyTorch's older class.

    Args:
        enabled: If False, the block runs unrecorded.
        use_cuda: Gives a warning if set, as does ``use_device``: only the CPU is measured.
        options: Those of ``profiler.profile``.
    """

    def __init__(
        self,
        enabled: bool = True,
        *,
        use_cuda: bool = False,
        use_device: str | None = None,
        **options: Any,
    ) -> None:
        gpu = use_cuda or use_device not in (None, "cpu")
        super().__init__(activities=[profiler.ProfilerActivity.CUDA] if gpu else None, **options)
        self.enabled = enabled

    def start(self) -> None:
        """Begins afresh, as entering the block does."""
        super().start()
        if not self.enabled:
            self.disable()

    @property
    def function_events(self) -> profiler.EventList:
        """Every call, in the order in which they began."""
        return self.events()

    @property
    def self_cpu_time_total(self) -> float:
        """All the time recorded, in microseconds."""
        return self.events().self_cpu_time_total

    def total_average(self) -> profiler.FunctionEventAvg:
        """One row for everything."""
        return self.events().total_average()

    def __str__(self) -> str:
        return self.table()
