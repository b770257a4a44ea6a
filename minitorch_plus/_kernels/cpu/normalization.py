"""The twins of ``reference/normalization.py``, which are of two kinds."""

from .channel_norms import (
    batch_norm,
    batch_norm_backward,
    batch_norm_frozen,
    group_norm,
    group_norm_backward,
)
from .channel_terms import move_average
from .row_norms import layer_norm, layer_norm_backward

__all__ = [
    "batch_norm",
    "batch_norm_backward",
    "batch_norm_frozen",
    "group_norm",
    "group_norm_backward",
    "layer_norm",
    "layer_norm_backward",
    "move_average",
]
