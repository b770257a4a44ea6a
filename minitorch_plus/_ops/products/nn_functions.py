"""What this family adds to ``nn.functional``."""

from .linear import linear

__all__ = ["linear"]
