"""What this family adds to the package's top level."""

from .geometry import is_complex, is_floating_point, numel

__all__ = ["is_complex", "is_floating_point", "numel"]
