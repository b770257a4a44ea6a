"""A stream, whose work is done as soon as it is queued."""

from ._event import Event


class Stream:
    ptr = 0

    def __init__(self, null=False, non_blocking=False):
        pass

    def record(self, event=None):
        event = event or Event()
        event.record()
        return event

    def wait_event(self, event):
        assert event.done


def get_current_stream(device_id=-1):
    return Stream(null=True)
