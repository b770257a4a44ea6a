"""The error for a file that no setting could load."""

from ..checkpoint_error import CheckpointError


class BadFileError(CheckpointError):
    """It is damaged, cut off or no checkpoint at all, so a cache should not keep it."""
