"""The error for a file with nothing left to read."""

from .bad_file_error import BadFileError


class EmptyFileError(BadFileError, EOFError):
    """An ``EOFError`` too, which ends a loop that loads from one stream again and again."""
