"""The error for a file that can't be loaded."""

from pickle import UnpicklingError


class CheckpointError(RuntimeError, UnpicklingError):
    """A file is damaged, is not a checkpoint, or asks for something that is not allowed.

    It is both of the classes that PyTorch raises for these, so either can be caught.
    """
