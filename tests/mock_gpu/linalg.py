"""``cupy.linalg``'s decompositions. CuPy's code runs until it needs cuSOLVER, then NumPy's does."""

import functools
import sys
import types

import numpy as np

from . import machine, runtime

NAMES = "cholesky det eig eigh eigvals eigvalsh inv qr slogdet solve svd".split()
_LIBRARIES = "cupy_backends.cuda.libs.cusolver", "cupyx.cusolver", "cupyx.lapack", "cupy.cublas"


class _Reached(BaseException):
    """CuPy's function has checked its arguments, and now calls the library."""


def _reach(*args, **options):
    raise _Reached


def _library(name):
    def attribute(key):
        if key.startswith("__"):
            raise AttributeError(key)
        return _reach

    module = types.ModuleType(name)
    module.__getattr__ = attribute
    return module


def install(cupy):
    for name in _LIBRARIES:
        parent, _, child = name.rpartition(".")
        sys.modules[name] = vars(sys.modules[parent])[child] = _library(name)
    cupy.linalg._decomposition._lu_factor = _reach
    for name in NAMES:
        setattr(cupy.linalg, name, _played(cupy, name, getattr(cupy.linalg, name)))


def _played(cupy, name, real):
    def read(x):
        if not isinstance(x, cupy.ndarray):
            return x
        dense = cupy.ascontiguousarray(x)
        runtime.current_stream().run()
        return machine.memory(dense.data.ptr, x.size, x.dtype).reshape(x.shape).copy()

    def written(result):
        result = np.array(result, order="C")
        out = cupy.empty(result.shape, result.dtype)
        target = machine.memory(out.data.ptr, out.size, out.dtype)
        runtime.current_stream().add(np.copyto, target, result.ravel())
        return out

    @functools.wraps(real)
    def function(*args, **options):
        try:
            return real(*args, **options)
        except _Reached:
            machine.note("kernels", f"cusolver::{name}")
        if raises := sys.modules["cupyx"].geterr()["linalg"] == "raise":
            machine.note("waits", "cuSOLVER's status")
        try:
            with np.errstate(all="ignore"):
                found = getattr(np.linalg, name)(*map(read, args), **options)
        except np.linalg.LinAlgError as error:
            if raises:
                raise
            raise AssertionError(f"CuPy's {name} would have failed silently: {error}") from None
        return tuple(map(written, found)) if isinstance(found, tuple) else written(found)

    return function
