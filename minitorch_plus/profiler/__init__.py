"""Where the time and the memory go."""

from ._event_list import EventList
from ._function_event import FunctionEvent
from ._function_event_avg import FunctionEventAvg
from ._profile import profile
from ._profiler_action import ProfilerAction
from ._profiler_activity import ProfilerActivity, supported_activities
from ._record_function import record_function
from ._scheduling import schedule, tensorboard_trace_handler

__all__ = [
    "EventList",
    "FunctionEvent",
    "FunctionEventAvg",
    "ProfilerAction",
    "ProfilerActivity",
    "profile",
    "record_function",
    "schedule",
    "supported_activities",
    "tensorboard_trace_handler",
]
