"""The profiler under its older names."""

from ...profiler import EventList, FunctionEvent, FunctionEventAvg, record_function
from ._profile import profile

__all__ = ["EventList", "FunctionEvent", "FunctionEventAvg", "profile", "record_function"]
