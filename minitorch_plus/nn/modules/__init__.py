"""Every layer, by family.

Shared parameters:
    device: Where the layer's parameters and buffers are made; by default, on the default device.
    dtype: Their type; by default, the default dtype.
    inplace: Whether to overwrite the input, which saves memory if nothing else needs it.
"""

from ... import _exports
from .activation import *
from .adaptive import *
from .batchnorm import *
from .channelshuffle import *
from .container import *
from .conv import *
from .distance import *
from .dropout import *
from .flatten import *
from .fold import *
from .instancenorm import *
from .linear import *
from .loss import *
from .module import Module as Module
from .normalization import *
from .padding import *
from .pixelshuffle import *
from .pooling import *
from .rnn import *
from .sparse import *
from .transformer import *
from .upsampling import *

_exports.publish(__name__)
