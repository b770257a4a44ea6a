"""The PyTorch you can read: ``import minitorch_plus as torch``."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _ranks  # noqa: F401  (it must run before NumPy is imported)

# isort: split
from . import _exports
from ._basics import *
from ._kernels.threads import *
from ._ops.activation.functions import *
from ._ops.convolution.functions import *
from ._ops.copying.functions import *
from ._ops.creation.functions import *
from ._ops.distance.functions import *
from ._ops.dropout.functions import *
from ._ops.embedding.functions import *
from ._ops.fft.functions import *
from ._ops.foreach.functions import *
from ._ops.indexing.functions import *
from ._ops.interop.functions import *
from ._ops.linalg.functions import *
from ._ops.loss.functions import *
from ._ops.normalization.functions import *
from ._ops.padding.functions import *
from ._ops.pointwise.functions import *
from ._ops.pooling.functions import *
from ._ops.products.functions import *
from ._ops.properties.functions import *
from ._ops.quantized.functions import *
from ._ops.random.functions import *
from ._ops.reduction.functions import *
from ._ops.resampling.functions import *
from ._ops.shaping.functions import *
from ._ops.softmax.functions import *
from ._ops.sorting.functions import *
from ._ops.sparse.functions import *
from ._ops.special.functions import *
from ._ops.storages.functions import *
from ._ops.views.functions import *
from ._settings import *
from .amp._top_level import *
from .autograd._top_level import *
from .compiler import compile as compile
from .serialization._top_level import *

__version__ = "0.1.0"

if _TYPE_CHECKING:
    from . import accelerator as accelerator
    from . import amp as amp
    from . import autograd as autograd
    from . import backends as backends
    from . import compat as compat
    from . import compiler as compiler
    from . import cpu as cpu
    from . import cuda as cuda
    from . import distributed as distributed
    from . import distributions as distributions
    from . import fft as fft
    from . import func as func
    from . import graph as graph
    from . import hub as hub
    from . import jit as jit
    from . import linalg as linalg
    from . import memory as memory
    from . import mps as mps
    from . import multiprocessing as multiprocessing
    from . import nn as nn
    from . import optim as optim
    from . import overrides as overrides
    from . import profiler as profiler
    from . import random as random
    from . import return_types as return_types
    from . import runtime as runtime
    from . import serialization as serialization
    from . import signal as signal
    from . import sparse as sparse
    from . import special as special
    from . import storage as storage
    from . import testing as testing
    from . import torch_version as torch_version
    from . import types as types
    from . import utils as utils
    from . import version as version
    from . import vision as vision
    from . import xpu as xpu
    from .func import vmap as vmap

_exports.publish(__name__, internal=("cli", "core", "engine", "kernels"), lazy={"vmap": "func"})
