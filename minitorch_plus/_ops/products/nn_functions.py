"""What this family adds to ``nn.functional``."""

from .linear import linear
from .tensor_products import bilinear

__all__ = ["bilinear", "linear"]
