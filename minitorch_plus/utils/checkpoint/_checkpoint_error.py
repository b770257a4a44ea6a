"""What ``checkpoint`` raises."""


class CheckpointError(RuntimeError):
    """A checkpointed function did something else when it was run again."""
