"""What this family adds to the package's top level."""

from .rectifiers import prelu, relu, relu_, rrelu, rrelu_, threshold, threshold_
from .shrinkage import hardshrink
from .sigmoidal import sigmoid, sigmoid_, tanh, tanh_
from .smooth import celu, celu_, selu, selu_

__all__ = [
    "celu",
    "celu_",
    "hardshrink",
    "prelu",
    "relu",
    "relu_",
    "rrelu",
    "rrelu_",
    "selu",
    "selu_",
    "sigmoid",
    "sigmoid_",
    "tanh",
    "tanh_",
    "threshold",
    "threshold_",
]
