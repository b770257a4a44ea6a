"""What this family adds to ``nn.functional``."""

from .cross_entropy import cross_entropy
from .mse_loss import mse_loss

__all__ = ["cross_entropy", "mse_loss"]
