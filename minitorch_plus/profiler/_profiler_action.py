"""What a schedule can ask for."""

import enum


class ProfilerAction(enum.Enum):
    """What to do during one step. ``RECORD_AND_SAVE`` marks the last step of a cycle."""

    NONE = 0
    WARMUP = 1
    RECORD = 2
    RECORD_AND_SAVE = 3
