"""CUDA C, compiled by the host's C++ compiler against ``thread_grid.h``."""

import ctypes
import functools
import os
import re
import subprocess
import tempfile
import threading
from pathlib import Path

import numpy as np

from ._array import ndarray, unwrap

_MOST_PARAMETER_BYTES = 4096
_one_grid_at_a_time = threading.Lock()


class RawModule:
    def __init__(self, *, code, options=()):
        names = re.findall(r"^KERNEL (\w+)", code, re.MULTILINE)
        shim = Path(__file__).with_name("thread_grid.h").read_text()
        source = "\n".join([shim, code, *(f"EXPORT({name})" for name in names)])
        with tempfile.TemporaryDirectory() as folder:
            library = f"{folder}/kernels.so"
            flags = ["-std=c++17", "-O1", "-shared", "-fPIC", "-fcf-protection=none", "-xc++"]
            command = [os.environ.get("CXX", "c++"), *flags, "-", "-o", library]
            subprocess.run(command, input=source, text=True, check=True)
            self._library = ctypes.CDLL(library)

    def get_function(self, name):
        return functools.partial(_launch, getattr(self._library, f"launch_{name}"))


def _launch(function, grid, block, args):
    (blocks,), (threads,) = grid, block
    if not (0 < blocks < 1 << 31 and 0 < threads <= 1024):
        raise RuntimeError(f"CUDA_ERROR_INVALID_VALUE: {blocks} blocks of {threads} threads")
    values, table = [], []
    for arg in args:
        is_pointer = arg is None or isinstance(arg, ndarray)
        if is_pointer:
            values.append(np.array(0 if arg is None else unwrap(arg, []).ctypes.data, np.uint64))
        elif isinstance(arg, np.generic | np.ndarray) and arg.size == 1:
            values.append(np.array(arg))
        else:
            raise TypeError(f"give a kernel's argument a dtype, not {type(arg)}")
        kind = getattr(arg, "dtype", np.dtype(bool))
        table.append((values[-1].ctypes.data, is_pointer, kind.itemsize, ord(kind.kind)))
    assert sum(max(value.nbytes, 8) for value in values) <= _MOST_PARAMETER_BYTES
    table = np.array(table, np.int64)
    with _one_grid_at_a_time:
        outcome = function(blocks, threads, ctypes.c_void_p(table.ctypes.data), len(table))
    assert outcome != 1, f"{function.__name__} was given arguments of the wrong number or types"
    assert outcome != 2, f"only some threads of {function.__name__} reached a barrier"
