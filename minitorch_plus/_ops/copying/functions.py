"""What this family adds to the package's top level."""

from .assign import fill, fill_, zero_
from .copy import clone

__all__ = ["clone", "fill", "fill_", "zero_"]
