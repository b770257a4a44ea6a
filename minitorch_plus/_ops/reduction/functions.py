"""What this family adds to the package's top level."""

from .sum import mean, sum

__all__ = ["mean", "sum"]
