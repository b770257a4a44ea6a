"""For Lightning, whose profiler records every step of a short run."""

from ....profiler import ProfilerAction


def _default_schedule_fn(step: int) -> ProfilerAction:
    return ProfilerAction.RECORD
