"""What unwinds the work of a cancelled task."""


class Cancelled(BaseException):
    """Not an ``Exception``, so that a model's own handlers let it pass."""
