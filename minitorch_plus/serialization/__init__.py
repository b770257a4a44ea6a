"""Saving and loading, in PyTorch's formats and safetensors."""

from ._loading import get_unsafe_globals_in_checkpoint, load
from ._pickling import rebuilding as _rebuilding
from ._safe_globals import add_safe_globals, clear_safe_globals, get_safe_globals, safe_globals
from ._saving import save
from .checkpoint_error import CheckpointError

__all__ = [
    "CheckpointError",
    "add_safe_globals",
    "clear_safe_globals",
    "get_safe_globals",
    "get_unsafe_globals_in_checkpoint",
    "load",
    "safe_globals",
    "save",
]

_get_layout = _rebuilding.layout_named  # which pickles of sparse tensors call
