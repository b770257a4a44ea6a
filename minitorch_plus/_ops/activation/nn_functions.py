"""What this family adds to ``nn.functional``."""

from .gated import gelu, glu, mish, silu
from .hard import hardsigmoid, hardswish, hardtanh, hardtanh_, relu6
from .rectifiers import (
    leaky_relu,
    leaky_relu_,
    prelu,
    relu,
    relu_,
    rrelu,
    rrelu_,
    threshold,
    threshold_,
)
from .shrinkage import hardshrink, softshrink, tanhshrink
from .sigmoidal import sigmoid, softsign, tanh
from .smooth import celu, celu_, elu, elu_, logsigmoid, selu, selu_, softplus

__all__ = [
    "celu",
    "celu_",
    "elu",
    "elu_",
    "gelu",
    "glu",
    "hardshrink",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "hardtanh_",
    "leaky_relu",
    "leaky_relu_",
    "logsigmoid",
    "mish",
    "prelu",
    "relu",
    "relu6",
    "relu_",
    "rrelu",
    "rrelu_",
    "selu",
    "selu_",
    "sigmoid",
    "silu",
    "softplus",
    "softshrink",
    "softsign",
    "tanh",
    "tanhshrink",
    "threshold",
    "threshold_",
]
