"""What can be profiled."""

import enum

from .._core.gpu import device_count


class ProfilerActivity(enum.Enum):
    """The kind of processor whose time is measured."""

    CPU = 0
    CUDA = 2


def supported_activities() -> set[ProfilerActivity]:
    """The activities that ``profile`` can measure."""
    return set(ProfilerActivity) if device_count() else {ProfilerActivity.CPU}
