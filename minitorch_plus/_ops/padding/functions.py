"""What this family adds to the package's top level."""

from .constant_pad import constant_pad_nd

__all__ = ["constant_pad_nd"]
