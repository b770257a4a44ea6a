"""The error of a failed communication."""

from ._dist_error import DistError


class DistBackendError(DistError):
    """A communication timed out or failed. The job can't go on, and ends with a non-zero status."""
