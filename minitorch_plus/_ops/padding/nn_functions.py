"""What this family adds to ``nn.functional``."""

from .pad import pad

__all__ = ["pad"]
