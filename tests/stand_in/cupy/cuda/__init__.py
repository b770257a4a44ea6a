"""``cupy.cuda``. All work is done by the time that it is queued."""

from .._pool import get_allocator as get_allocator, set_allocator as set_allocator
from . import runtime as runtime
from ._event import Event as Event
from ._stream import Stream as Stream, get_current_stream as get_current_stream


def alloc_pinned_memory(size):
    return bytearray(size)


def get_elapsed_time(start_event, end_event):
    return (end_event._time - start_event._time) * 1000
