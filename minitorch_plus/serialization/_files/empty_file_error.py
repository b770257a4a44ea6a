"""The error for a file with nothing left to read."""

from ..checkpoint_error import CheckpointError


class EmptyFileError(CheckpointError, EOFError):
    """An ``EOFError`` too, which ends a loop that loads from one stream again and again."""
