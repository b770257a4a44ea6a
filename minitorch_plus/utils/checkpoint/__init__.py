"""Trades time for memory: part of the forward pass is run again when backward needs it."""

from ._checkpoint_error import CheckpointError
from ._entry_points import checkpoint, checkpoint_sequential, set_checkpoint_early_stop

__all__ = ["CheckpointError", "checkpoint", "checkpoint_sequential", "set_checkpoint_early_stop"]
