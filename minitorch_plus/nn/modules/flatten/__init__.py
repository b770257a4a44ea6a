"""The layers that merge and split dimensions."""

from .flatten import Flatten
from .unflatten import Unflatten

__all__ = ["Flatten", "Unflatten"]
