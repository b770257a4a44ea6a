"""The profiler."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from typing import Any, Self

from ._chrome_trace import write_trace
from ._event_list import EventList
from ._profiler_action import ProfilerAction
from ._profiler_activity import ProfilerActivity, supported_activities
from ._recorder import Recorder

_RECORDING = (ProfilerAction.RECORD, ProfilerAction.RECORD_AND_SAVE)


class profile:
    """Records the functions that this thread calls in a ``with`` block, and their derivatives.

    Args:
        activities: What to measure. An op on a GPU is always waited for, and its time includes
            that. Asking for CUDA without a GPU gives a warning.
        schedule: From the number of a step to a ``ProfilerAction``; see ``step``.
        on_trace_ready: Called with this profile after each cycle, or at the end if there are none.
        record_shapes: Keep the shapes of each call's tensors.
        profile_memory: A hint that changes nothing: memory is always recorded.
        with_stack: Keep the lines that led to each call.
        with_flops: Count the arithmetic of forward ops, by ``utils.flop_counter``'s formulas.
        with_modules: A hint that changes nothing: layers are always recorded.
        acc_events: Keep the events of earlier cycles.

    Example:
        >>> x = torch.ones(3, requires_grad=True)
        >>> with torch.profiler.profile() as prof:
        ...     x.tanh().tanh().sum().backward()
        >>> [(row.key, row.count) for row in prof.key_averages()]
        [('tanh', 2), ('sum', 1), ('full', 1), ('sum_backward', 1), ('tanh_backward', 2)]
    """

    def __init__(
        self,
        *,
        activities: Iterable[ProfilerActivity] | None = None,
        schedule: Callable[[int], ProfilerAction] | None = None,
        on_trace_ready: Callable[[Any], object] | None = None,
        record_shapes: bool = False,
        profile_memory: bool = False,
        with_stack: bool = False,
        with_flops: bool = False,
        with_modules: bool = False,
        acc_events: bool = False,
    ) -> None:
        for activity in set(activities or ()) - supported_activities():
            warnings.warn(f"{activity} can't be profiled; times are the CPU's", stacklevel=2)
        self.schedule, self.on_trace_ready, self.acc_events = schedule, on_trace_ready, acc_events
        self.step_num = 0
        self._metadata: dict[str, str] = {}
        self.current_action = ProfilerAction.NONE
        self._recorder = Recorder(record_shapes, with_stack, with_flops)
        self._started = self._cycle_over = False
        self._enabled = True

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        """Begins afresh, as entering the block does."""
        if self._started:
            raise RuntimeError("this profile is already running")
        self._cycle_over = self._enabled = True
        self._begin_step()
        self._started = True

    def stop(self) -> None:
        """Ends, as leaving the block does."""
        self._recorder.detach()
        started, self._started = self._started, False
        if started and self.current_action in _RECORDING:
            self._end_cycle()

    def enable(self) -> None:
        """Records again, after ``disable``."""
        self._require_started("enable")
        self._enabled = True
        if self.current_action in _RECORDING:
            self._recorder.attach()

    def disable(self) -> None:
        """Records nothing until ``enable``. What has been recorded stays."""
        self._enabled = False
        self._recorder.detach()

    def step(self) -> None:
        """Tells the schedule that the next step begins."""
        self._require_started("step")
        self._recorder.detach()
        if self.current_action is ProfilerAction.RECORD_AND_SAVE:
            self._end_cycle()
        self.step_num += 1
        self._begin_step()

    @property
    def peak_memory(self) -> int:
        """The most bytes that were held at once, beyond those held at the start."""
        return self._recorder.meter.peak

    def events(self) -> EventList:
        """Every call, in the order in which they began."""
        return EventList(self._recorder.events, self.peak_memory)

    def key_averages(
        self,
        group_by_input_shape: bool = False,
        group_by_stack_n: int = 0,
        *,
        group_by_layer: bool = False,
    ) -> EventList:
        """One row for each key, or for each key and shapes, calling lines or layer."""
        return self.events().key_averages(
            group_by_input_shape, group_by_stack_n, group_by_layer=group_by_layer
        )

    def table(self, *args: Any, **kwargs: Any) -> str:
        """Short for ``key_averages().table(...)``."""
        return self.key_averages().table(*args, **kwargs)

    def export_chrome_trace(self, path: str | os.PathLike[str]) -> None:
        """Writes a timeline for Perfetto or Chrome, compressed if the path ends in ``.gz``."""
        write_trace(self._recorder.events, self.peak_memory, self._metadata, path)

    def add_metadata(self, key: str, value: str) -> None:
        """Puts a note at the top level of the traces that are exported from now on."""
        self._metadata[key] = value

    def reset(self) -> None:
        """Forgets what has been recorded."""
        self._recorder.clear()

    def _require_started(self, method: str) -> None:
        if not self._started:
            raise RuntimeError(f"{method}() needs a running profile: call it inside the with block")

    def _begin_step(self) -> None:
        action = self.schedule(self.step_num) if self.schedule else ProfilerAction.RECORD
        self.current_action = action
        if action in _RECORDING:
            if self._cycle_over and not (self.acc_events and self._recorder.events):
                self.reset()
            self._cycle_over = False
            if self._enabled:
                self._recorder.attach()

    def _end_cycle(self) -> None:
        self._cycle_over, self.current_action = True, ProfilerAction.NONE
        if self.on_trace_ready is not None:
            self.on_trace_ready(self)
