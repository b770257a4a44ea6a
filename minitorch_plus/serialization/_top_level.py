"""What ``serialization`` adds to the package's top level."""

from ._loading import load
from ._saving import save

__all__ = ["load", "save"]
