"""The activation layers."""

from .... import _exports
from .celu import CELU as CELU
from .elu import ELU as ELU
from .gelu import GELU as GELU
from .glu import GLU as GLU
from .hardshrink import Hardshrink as Hardshrink
from .hardsigmoid import Hardsigmoid as Hardsigmoid
from .hardswish import Hardswish as Hardswish
from .hardtanh import Hardtanh as Hardtanh
from .leaky_relu import LeakyReLU as LeakyReLU
from .log_sigmoid import LogSigmoid as LogSigmoid
from .log_softmax import LogSoftmax as LogSoftmax
from .mish import Mish as Mish
from .multihead_attention import MultiheadAttention as MultiheadAttention
from .prelu import PReLU as PReLU
from .relu import ReLU as ReLU
from .relu6 import ReLU6 as ReLU6
from .rrelu import RReLU as RReLU
from .selu import SELU as SELU
from .sigmoid import Sigmoid as Sigmoid
from .silu import SiLU as SiLU
from .softmax import Softmax as Softmax
from .softmax2d import Softmax2d as Softmax2d
from .softmin import Softmin as Softmin
from .softplus import Softplus as Softplus
from .softshrink import Softshrink as Softshrink
from .softsign import Softsign as Softsign
from .tanh import Tanh as Tanh
from .tanhshrink import Tanhshrink as Tanhshrink
from .threshold import Threshold as Threshold

_exports.publish(__name__)
