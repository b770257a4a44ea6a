"""What this family adds to the package's top level."""

from .matmul import matmul

__all__ = ["matmul"]
