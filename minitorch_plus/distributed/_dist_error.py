"""The base of the errors of a distributed job."""


class DistError(RuntimeError):
    """Something went wrong between the processes of a job."""
