"""What this family adds to ``nn.functional``."""

from .rectifiers import relu, relu_
from .sigmoidal import sigmoid, tanh

__all__ = ["relu", "relu_", "sigmoid", "tanh"]
