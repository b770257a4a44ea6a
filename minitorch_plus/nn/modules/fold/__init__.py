"""The fold layers."""

from .fold import Fold
from .unfold import Unfold

__all__ = ["Fold", "Unfold"]
