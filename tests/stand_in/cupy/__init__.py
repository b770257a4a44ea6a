"""A strict stand-in for CuPy, with two GPUs, that runs on the host.

Put ``tests/stand_in`` first on ``sys.path`` to use it. It has only what CuPy has, and refuses what
CuPy refuses: host operands, implicit conversion, and operands on a GPU that is not the current one.
Like CuPy, it wraps indices that are out of range. CUDA C really runs, compiled for the host.
``transfers`` logs each copy between host and device, and each call that would wait for the device.
"""

from types import SimpleNamespace as _Namespace

import numpy as _np

from . import _core as _core, _functions, _tables, _ufunc, cuda as cuda
from ._array import ndarray as ndarray
from ._machine import transfers as transfers
from ._pool import get_default_memory_pool as get_default_memory_pool
from ._raw_module import RawModule as RawModule
from ._ufunc import ufunc as ufunc

linalg, fft, lib = _Namespace(), _Namespace(), _Namespace(stride_tricks=_Namespace())
_modules = {"linalg": linalg, "fft": fft, "lib.stride_tricks": lib.stride_tricks}

globals().update({name: getattr(_np, name) for name in _tables.CONSTANTS})
globals().update(_ufunc.BY_NAME)
for _path, _function in _functions.BY_NAME.items():
    _module, _, _name = _path.rpartition(".")
    (vars(_modules[_module]) if _module else globals())[_name] = _function
