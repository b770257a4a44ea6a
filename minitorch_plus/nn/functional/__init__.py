"""The layers' computations, as functions that hold no state."""

from ... import _exports
from ..._ops.activation.nn_functions import *
from ..._ops.attention.nn_functions import *
from ..._ops.convolution.nn_functions import *
from ..._ops.distance.nn_functions import *
from ..._ops.dropout.nn_functions import *
from ..._ops.embedding.nn_functions import *
from ..._ops.loss.nn_functions import *
from ..._ops.normalization.nn_functions import *
from ..._ops.padding.nn_functions import *
from ..._ops.pooling.nn_functions import *
from ..._ops.products.nn_functions import *
from ..._ops.resampling.nn_functions import *
from ..._ops.softmax.nn_functions import *

_exports.publish(__name__)
