"""Copies between layouts and dtypes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import Array, Number, namespace
from ..._core.dtypes import complex32, dtype_of
from ..allocation import empty, empty_like
from ..dispatch import tunable
from ..steps import as_step, logs

# Bytes from which a kernel is worth launching; NumPy is slowest where it has to transpose.
LARGE, LARGE_TO_TRANSPOSE = 1 << 16, 1 << 15


def copy_into(target: Array, source: Array) -> Array:
    """Writes ``source``, broadcast and cast as PyTorch casts, over ``target``."""
    nbytes = target.nbytes
    if nbytes >= LARGE_TO_TRANSPOSE and (
        nbytes >= LARGE or target.strides[-1:] != source.strides[-1:]
    ):
        return strided_copy(target, source)
    if logs and target.dtype == source.dtype and target.dtype.char in "fdil" and nbytes:
        return strided_copy(target, source)  # which a script can post, where NumPy must wait
    return as_step(_assign, target, source) if logs else _assign(target, source)


@tunable
def strided_copy(target: Array, source: Array) -> Array:
    """``copy_into`` for large arrays."""
    return _assign(target, source)


def _assign(target: Array, source: Array) -> Array:
    target[...] = source if source.dtype == target.dtype else _castable(source, target.dtype)
    return target


def fill(target: Array, number: Number) -> None:
    """Sets every element, on all the threads if there are many."""
    if type(target) is np.ndarray and target.nbytes >= 4 * LARGE:
        fill(one := empty((), target.dtype), number)
        strided_copy(target, one)
    elif type(target) is np.ndarray or number != 0 or math.copysign(1, number.real) > 0:
        as_step(type(target).fill, target, number)
    else:  # CuPy clears the bytes for any zero, and so loses the sign
        namespace(target).copyto(target, target.dtype.type(number))


def fill_zeros(target: Array) -> Array:
    """Clears an array, and returns it."""
    fill(target, 0)
    return target


def _castable(source: Array, wanted: np.dtype[Any]) -> Array:
    """The source in a form that NumPy converts as PyTorch would, and without a warning."""
    have, want = dtype_of(source.dtype), dtype_of(wanted)
    if have._narrow and (have.is_complex or wanted != np.float32):
        source = source.astype(np.complex64 if have.is_complex else np.float32)
    if want is complex32:
        return source.astype(np.complex64)
    if have.is_complex and not want.is_complex and wanted.kind != "b":
        source = source.real
    if have._differentiable and wanted.kind in "iu" and wanted.itemsize < 4:
        return source.astype(np.int64)  # so that values out of range wrap around
    return source


def copy(array: Array, dtype: Any = None, order: Sequence[int] | None = None) -> Array:
    """A new array with its dimensions in ``order``; row-major by default."""
    dtype = array.dtype if dtype is None else dtype
    return copy_into(empty(array.shape, dtype, namespace(array), order), array)


def cast(array: Array, dtype: Any) -> Array:
    """The array in another dtype and the same layout; itself, if it has that dtype."""
    return array if array.dtype == dtype else copy_into(empty_like(array, dtype), array)


def contiguous(array: Array) -> Array:
    """The array in row-major order; itself, if it is already."""
    return array if array.flags.c_contiguous else copy(array)
