"""The PyTorch you can read: ``import minitorch_plus as torch``."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _ranks  # noqa: F401  (it must run before NumPy is imported)

# isort: split
from . import _C as _C, _exports
from ._basics import *
from ._kernels.threads import *
from ._ops.assertions import (
    _assert as _assert,
    _assert_async as _assert_async,
    _check as _check,
    _check_index as _check_index,
    _check_is_size as _check_is_size,
    _check_not_implemented as _check_not_implemented,
    _check_tensor_all as _check_tensor_all,
    _check_type as _check_type,
    _check_value as _check_value,
)
from ._ops.exports import *
from ._ops.exports import (
    _sample_dirichlet as _sample_dirichlet,
    _standard_gamma as _standard_gamma,
    _standard_gamma_grad as _standard_gamma_grad,
)
from ._ops.foreach.functions import *
from ._ops.interop import configuration as __config__  # noqa: F401
from ._settings import *
from .amp._top_level import *
from .autograd._top_level import *
from .compiler import compile as compile
from .serialization._top_level import *

__version__ = "0.1.0"

if _TYPE_CHECKING:
    from . import (
        accelerator as accelerator,
        amp as amp,
        ao as ao,
        autograd as autograd,
        backends as backends,
        compat as compat,
        compiler as compiler,
        cpu as cpu,
        cuda as cuda,
        distributed as distributed,
        distributions as distributions,
        export as export,
        fft as fft,
        func as func,
        futures as futures,
        graph as graph,
        hub as hub,
        jit as jit,
        library as library,
        linalg as linalg,
        memory as memory,
        mps as mps,
        multiprocessing as multiprocessing,
        nn as nn,
        onnx as onnx,
        ops as ops,
        optim as optim,
        overrides as overrides,
        profiler as profiler,
        quantization as quantization,
        random as random,
        return_types as return_types,
        runtime as runtime,
        serialization as serialization,
        signal as signal,
        sparse as sparse,
        special as special,
        storage as storage,
        testing as testing,
        torch_version as torch_version,
        types as types,
        utils as utils,
        version as version,
        vision as vision,
        xpu as xpu,
    )
    from .func import vmap as vmap
    from .futures import Future as Future

_exports.publish(
    __name__,
    internal=("cli", "core", "engine", "kernels"),
    lazy={"vmap": "func", "Future": "futures"},
)
