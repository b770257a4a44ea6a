"""The twins of ``reference/normalization.py``. Layer and RMS norm are formulas along rows."""

from .channel_norms import (
    batch_norm,
    batch_norm_backward,
    batch_norm_frozen,
    group_norm,
    group_norm_backward,
)
from .channel_terms import move_average

__all__ = [
    "batch_norm",
    "batch_norm_backward",
    "batch_norm_frozen",
    "group_norm",
    "group_norm_backward",
    "move_average",
]
