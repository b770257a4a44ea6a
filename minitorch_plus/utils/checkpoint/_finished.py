"""Cuts the second run of a checkpointed function short."""


class Finished(BaseException):
    """Everything that backward needs is there. The function's own ``except`` must let it pass."""
