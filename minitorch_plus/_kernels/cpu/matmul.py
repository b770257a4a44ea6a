"""Matrix products of float32, laid out for ``gemm`` and ``gemv``."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import broadcast_shape
from ..offsets import offsets
from ..reference.copying import copy
from ..reference.gemm import Tables
from ..table_cache import remembered
from ..threads import get_num_threads
from . import gemv
from .elementwise import evaluate
from .gemm import gemm
from .launching import ELEMENTS_PER_TASK, FLOAT32, floats, new, packed, task_count

SMALL = 1 << 17  # multiply-adds; NumPy's BLAS does so few faster, and on one thread
SMALL_ROW = 1 << 12
FEW_ROWS = 2
_ONE_MATRIX = np.zeros(1, np.int64)


def matmul(a: Array, b: Array, bias: Array | None) -> Any:
    if b.ndim == 2 and a.size == len(b) and b.size >= SMALL_ROW and b.flags.f_contiguous:
        if (c := _one_row(a, b, bias)) is not None:
            return c
    rows, depth = a.shape[-2:]
    small = SMALL if depth > 1 else SMALL // 32  # NumPy does an outer product without its BLAS
    if (a.size * b.shape[-1] <= small and b.size * rows <= small) or not floats(a, b, bias):
        return NotImplemented
    if a.shape[-1] != b.shape[-2] or (bias is not None and bias.shape != b.shape[-1:]):
        return NotImplemented
    if 4 not in b.strides[-2:]:
        b = copy(b)
    if b.shape[-1] == 1 and a.shape[-2] > 1 and bias is None:
        return matmul(b.swapaxes(-1, -2), a.swapaxes(-1, -2), None).swapaxes(-1, -2)
    shape, tables = layout(a.shape, a.strides, b.shape, b.strides)
    c, batch, m = new(*shape), len(tables.c_batch), len(tables.c_rows)
    if depth == 1 and bias is None and evaluate(c, "mul", (a, b)) is not NotImplemented:
        return c
    if m <= FEW_ROWS and a.size == batch * m * a.shape[-1]:
        (k, n), transposed = b.shape[-2:], tables.b_transposed
        pieces = task_count(k * n // 2, -(-n // 32))
        step = b.strides[-1 if transposed else -2] >> 2
        product = gemv.dot_columns if transposed else gemv.combine_rows
        product(
            batch * pieces, packed(a), b, c, packed(bias), tables.b_batch, step, m, n, k, pieces
        )
    elif bias is not None and batch > 1:
        gemm(a, b, c, tables, None, False)
        c += bias
    else:
        gemm(a, b, c, tables, packed(bias), False)
    return c


def _one_row(a: Array, b: Array, bias: Array | None) -> Any:
    """A layer's product for a single sample, as in decoding, where set-up is most of the cost."""
    k, n = b.shape
    shape = a.shape
    if shape[-1] != k or a.dtype is not FLOAT32 or (bias is not None and bias.shape != (n,)):
        return None
    c, pieces = new(*shape[:-1], n), k * n // ELEMENTS_PER_TASK
    pieces = min(pieces, n, get_num_threads()) if pieces > 1 else 1
    try:
        gemv.dot_columns(pieces, a, b, c, bias, _ONE_MATRIX, k, 1, n, k, pieces)
    except TypeError:  # the launcher checks dtypes and layouts much faster than Python can
        return None
    return c


@remembered
def layout(a_shape: Shape, a_bytes: Shape, b_shape: Shape, b_bytes: Shape) -> tuple[Shape, Tables]:
    """The shape of a row-major product, and its tables, from the operands' strides in bytes."""
    a_strides, b_strides = (tuple(s >> 2 for s in strides) for strides in (a_bytes, b_bytes))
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
