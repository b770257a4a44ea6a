"""What this family adds to the package's top level."""

from .cat import cat, stack

__all__ = ["cat", "stack"]
