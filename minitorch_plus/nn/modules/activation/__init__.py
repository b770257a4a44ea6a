"""The activation layers."""

from .celu import CELU
from .elu import ELU
from .gelu import GELU
from .glu import GLU
from .hardshrink import Hardshrink
from .hardsigmoid import Hardsigmoid
from .hardswish import Hardswish
from .hardtanh import Hardtanh
from .leaky_relu import LeakyReLU
from .log_sigmoid import LogSigmoid
from .log_softmax import LogSoftmax
from .mish import Mish
from .multihead_attention import MultiheadAttention
from .prelu import PReLU
from .relu import ReLU
from .relu6 import ReLU6
from .rrelu import RReLU
from .selu import SELU
from .sigmoid import Sigmoid
from .silu import SiLU
from .softmax import Softmax
from .softmax2d import Softmax2d
from .softmin import Softmin
from .softplus import Softplus
from .softshrink import Softshrink
from .softsign import Softsign
from .tanh import Tanh
from .tanhshrink import Tanhshrink
from .threshold import Threshold

__all__ = [
    "CELU",
    "ELU",
    "GELU",
    "GLU",
    "SELU",
    "Hardshrink",
    "Hardsigmoid",
    "Hardswish",
    "Hardtanh",
    "LeakyReLU",
    "LogSigmoid",
    "LogSoftmax",
    "Mish",
    "MultiheadAttention",
    "PReLU",
    "RReLU",
    "ReLU",
    "ReLU6",
    "SiLU",
    "Sigmoid",
    "Softmax",
    "Softmax2d",
    "Softmin",
    "Softplus",
    "Softshrink",
    "Softsign",
    "Tanh",
    "Tanhshrink",
    "Threshold",
]
