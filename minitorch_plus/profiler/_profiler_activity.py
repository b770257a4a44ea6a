"""What can be profiled."""

import enum


class ProfilerActivity(enum.Enum):
    """The kind of processor whose time is measured."""

    CPU = 0
    CUDA = 2


def supported_activities() -> set[ProfilerActivity]:
    """The activities that ``profile`` can measure."""
    return {ProfilerActivity.CPU}
