"""What this family adds to the package's top level."""

from .rectifiers import relu, relu_
from .sigmoidal import sigmoid, sigmoid_, tanh, tanh_

__all__ = ["relu", "relu_", "sigmoid", "sigmoid_", "tanh", "tanh_"]
