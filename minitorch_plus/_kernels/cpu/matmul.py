"""Matrix products of floats, laid out for ``gemm`` and ``gemv``."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import broadcast_shape
from ..allocation import empty
from ..offsets import offsets
from ..reference.copying import cast, copy, copy_into
from ..reference.gemm import Tables
from ..rehearsal import rehearsed
from ..table_cache import remembered
from ..threads import get_num_threads
from .elementwise import run_formula
from .gemm import multiply_blocks
from .launching import FLOAT32, REALS, packed
from .runtime.host import blas_has_matrix_unit, vector_width
from .streaming import Streaming
from .summation import sum_axes

SMALL = 1 << 17  # multiply-adds; NumPy's BLAS does so few faster, and on one thread
# A large B is not worth packing for so few rows, if its columns are contiguous or if its rows are.
FEW_FOR_COLUMNS, FEW_FOR_ROWS = 24, 10
LARGE, LONG = 1 << 15, 256  # the size of such a B, and of its contiguous side


def wide_matmul(a: Array, b: Array) -> Any:
    return matmul(a, b, None, FLOAT32)


def column_sums(rows: Array) -> Any:
    total = sum_axes(rows, (0,), False)
    return total if total is NotImplemented else cast(total, rows.dtype)


@rehearsed
def matmul(
    a: Array, b: Array, bias: Array | None, result: Any = None, small: int | None = None
) -> Any:
    """The dtype of the ``result`` may also be the one that the operands are summed in.

    It declines a ``small`` number of multiply-adds.
    """
    kind = a.dtype
    if bias is not None:
        if bias.dtype != kind or bias.shape != b.shape[-1:]:
            return NotImplemented
        bias = packed(bias)
    if b.dtype != kind:
        return NotImplemented
    if result is None:
        result = kind
    route = _route(
        a.shape,
        a.strides,
        b.shape,
        b.strides,
        kind,
        get_num_threads(),
        SMALL if small is None else small,
        result,
        vector_width(),
    )
    return route(a, b, bias, result)


@remembered
def _route(
    a_shape: Shape, a_bytes: Shape, b_shape: Shape, b_bytes: Shape, kind: Any, threads: int,
    small: int, *what_else_tells_kernels_apart: object,
) -> Any:  # fmt: skip
    """The function for operands like these. To choose it takes longer than a small product."""
    (rows, k), n, itemsize = a_shape[-2:], b_shape[-1], kind.itemsize
    a_size, b_size = math.prod(a_shape), math.prod(b_shape)
    if kind not in REALS or k != b_shape[-2] or not (a_size and b_size):
        return _decline
    if k == 1 or a_size == k or itemsize == 2:  # NumPy is slower at these
        small //= 32
    if max(a_size * n, b_size * rows) <= small:
        return _decline
    if itemsize > 2 and min(rows, k, n) > 1 and rows * k * n > SMALL and blas_has_matrix_unit():
        return _decline
    if itemsize not in b_bytes[-2:]:
        return _with_b_copied
    shape, t = _layout(a_shape, a_bytes, b_shape, b_bytes, itemsize)
    m = len(t.c_rows)
    by_columns = t.b_transposed or (n == 1 and b_bytes[-2] == itemsize)
    large = k * n >= LARGE and (k if by_columns else n) >= LONG
    most = 4 if itemsize == 8 else FEW_FOR_COLUMNS if by_columns else FEW_FOR_ROWS
    few = m <= (most if large else 2)
    if a_bytes[-1] != itemsize and k > 1 and (few or (itemsize == 2 and not t.a_transposed)):
        return _with_a_copied
    if not few:
        return _InBlocks(shape, t)
    step = b_bytes[-1 if by_columns else -2] // itemsize
    return Streaming(shape, t, step, by_columns, kind, threads)


def _decline(*arguments: object) -> Any:
    return NotImplemented


def _with_a_copied(a: Array, b: Array, bias: Array | None, result: Any) -> Any:
    return matmul(copy(a), b, bias, result)


def _with_b_copied(a: Array, b: Array, bias: Array | None, result: Any) -> Any:
    return matmul(a, copy(b), bias, result)


class _InBlocks(NamedTuple):
    """A product for ``gemm``."""

    shape: Shape
    tables: Tables

    def __call__(self, a: Array, b: Array, bias: Array | None, result: Any) -> Any:
        shape, tables = self
        if bias is None and shape[-1] == 1 < shape[-2]:  # one column, whose transpose is one row
            row = matmul(b.swapaxes(-1, -2), a.swapaxes(-1, -2), None, result)
            return row if row is NotImplemented else row.swapaxes(-1, -2)
        c = empty(shape, result)
        is_outer = bias is None and a.shape[-1] == 1 and result == a.dtype
        if is_outer and run_formula(np.multiply, (a, b), c):
            return c
        if bias is not None and len(tables.c_batch) > 1:
            bias = copy_into(empty((len(tables.c_batch), len(bias)), bias.dtype), bias)
        multiply_blocks(a, b, c, tables, bias, False)
        return c


def _layout(
    a_shape: Shape, a_bytes: Shape, b_shape: Shape, b_bytes: Shape, itemsize: int
) -> tuple[Shape, Tables]:
    """The shape of a row-major product, and its tables, from the operands' strides in bytes."""
    a_strides, b_strides = (tuple(s // itemsize for s in strides) for strides in (a_bytes, b_bytes))
    batch, (m, k), n = broadcast_shape(a_shape[:-2], b_shape[:-2]), a_shape[-2:], b_shape[-1]
    shape = (*batch, m, n)
    if len(b_shape) == 2:  # every matrix of A meets the same B, so they are all rows of one
        batch, m, a_rows = (), math.prod(a_shape[:-1]), offsets(a_shape[:-1], a_strides[:-1])
        a_transposed = len(a_shape) == 2 and a_strides[0] == 1
    else:
        a_rows, a_transposed = offsets((m,), a_strides[-2:-1]), a_strides[-2] == 1

    def batch_table(own: Shape, strides: Shape) -> Array:
        steps = [stride if size > 1 else 0 for size, stride in zip(own[:-2], strides, strict=False)]
        return offsets(batch, tuple([0] * len(batch) + steps)[len(steps) :])

    return shape, Tables(
        a_batch=batch_table(a_shape, a_strides),
        a_rows=a_rows,
        a_columns=offsets((k,), a_strides[-1:]),
        b_batch=batch_table(b_shape, b_strides),
        b_rows=offsets((k,), b_strides[-2:-1]),
        b_step=b_strides[-1],
        c_batch=offsets((math.prod(batch),), (m * n,)),
        c_rows=offsets((m,), (n,)),
        columns=n,
        a_transposed=a_transposed,
        b_transposed=b_strides[-1] != 1,
    )
