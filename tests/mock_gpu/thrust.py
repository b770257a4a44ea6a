"""The sorts of ``cupy.cuda.thrust``, played by NumPy."""

import math

import numpy as np

from . import machine, runtime


def sort(dtype, data, keys, shape):
    _queue("thrust::sort", _sort, dtype, None, data, shape)


def argsort(dtype, indices, data, keys, shape):
    _queue("thrust::argsort", _sort, dtype, indices, data, shape)


def lexsort(dtype, indices, keys, count, length):
    _queue("thrust::lexsort", _lexsort, dtype, indices, keys, count, length)


def _queue(name, work, dtype, *args):
    if dtype.kind not in "biufc":
        raise NotImplementedError(f"Sorting arrays with dtype '{dtype}' is not supported")
    machine.note("kernels", name)
    runtime.current_stream().add(work, dtype, *args)


def _sort(dtype, indices, data, shape):
    x = machine.memory(data, math.prod(shape), dtype).reshape(shape)
    order = x.argsort(kind="stable")
    x[...] = np.take_along_axis(x, order, -1)
    if indices is not None:
        machine.memory(indices, x.size, "int64")[:] = order.ravel()


def _lexsort(dtype, indices, keys, count, length):
    x = machine.memory(keys, count * length, dtype).reshape(count, length)
    machine.memory(indices, length, "int64")[:] = np.lexsort(x)
