"""What this family adds to ``nn.functional``."""

from .variants import gumbel_softmax, log_softmax, softmax, softmin

__all__ = ["gumbel_softmax", "log_softmax", "softmax", "softmin"]
