"""The error of a backend that is not ready."""


class StateError(RuntimeError):
    """The backend has not been initialised, or has been shut down."""
