"""Matrix products with a sparse operand or result. Their temporaries are small."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from ..._core import Array, CooArray, Shape, namespace
from ..._core.layout import sparse_coo, sparse_csc, sparse_csr
from ..allocation import empty, zeros
from ..dispatch import tunable
from ..widening import widened
from .copying import cast, contiguous
from .scatter import add_at
from .sparse import coalesce, permute, positions, with_layout

_CHUNK = 1 << 20  # elements of a temporary


def matmul(a: Any, b: Any) -> Array | CooArray:
    """The product of matrices, or of equal batches of them. It is sparse if both are."""
    if not isinstance(a, CooArray) and b.ndim == 2 < a.ndim:
        product: Any = matmul(a.reshape(math.prod(a.shape[:-1]), a.shape[-1]), b)
        return contiguous(product.reshape(*a.shape[:-1], b.shape[1]))
    sparse = [x for x in (a, b) if isinstance(x, CooArray)]
    if a.shape[:-2] != b.shape[:-2] or any(len(x.indices) != x.ndim for x in sparse):
        raise RuntimeError(
            "a sparse product does not broadcast, and takes no dense dimension in a sparse "
            f"operand, but got shapes {list(a.shape)} and {list(b.shape)}"
        )
    if not isinstance(a, CooArray):
        swapped = permute(b, (*range(b.ndim - 2), b.ndim - 1, b.ndim - 2))
        return contiguous(_times_dense(swapped, a.swapaxes(-1, -2)).swapaxes(-1, -2))
    return _times_sparse(a, b) if isinstance(b, CooArray) else _times_dense(a, b)


def _rows_and_columns(indices: Array, shape: Shape) -> tuple[Array, Array]:
    """Where the entries lie, if the matrices of a batch are put along a diagonal."""
    *batch, row, column = range(len(indices))
    if not batch:
        return indices[row], indices[column]
    return positions(indices, shape, [*batch, row]), positions(indices, shape, [*batch, column])


def _stacked(x: Array) -> Array:
    """The rows of all the matrices."""
    return contiguous(widened(x)).reshape(math.prod(x.shape[:-1]), x.shape[-1])


def _chunks(count: int, width: int) -> Iterator[slice]:
    step = math.ceil(_CHUNK / max(width, 1))
    return (slice(start, start + step) for start in range(0, count, step))


@tunable
def add_scaled_rows(total: Array, rows: Array, scales: Array, b: Array, picks: Array) -> None:
    """For each ``i``, ``total[rows[i]] += scales[i] * b[picks[i]]``."""
    for part in _chunks(len(scales), b.shape[1]):
        add_at(total, (rows[part],), scales[part, None] * b[picks[part]])


def _times_dense(a: CooArray, b: Array) -> Array:
    (rows, columns), b = _rows_and_columns(a.indices, a.shape), _stacked(b)
    product = zeros((math.prod(a.shape[:-1]), b.shape[1]), b.dtype, namespace(b))
    add_scaled_rows(product, rows, widened(a.values), b, columns)
    return cast(product.reshape(*a.shape[:-1], b.shape[1]), a.dtype)


def _times_sparse(a: CooArray, b: CooArray) -> CooArray:
    """Pairs each entry (i, k) of ``a`` with the whole of row k, which is a run in sorted ``b``."""
    layout = sparse_csr if a.layout is sparse_csc else a.layout
    b, xp = coalesce(with_layout(b, sparse_coo)), namespace(a.values)
    rows, wanted = (
        _rows_and_columns(b.indices, b.shape)[0],
        _rows_and_columns(a.indices, a.shape)[1],
    )
    starts, ends = (xp.searchsorted(rows, wanted, side) for side in ("left", "right"))
    pairs_so_far = xp.cumsum(ends - starts)
    pair = xp.arange(int((ends - starts).sum()))
    in_a = xp.searchsorted(pairs_so_far, pair, "right")
    in_b = ends[in_a] - (pairs_so_far[in_a] - pair)
    indices = xp.concatenate([a.indices[:-1, in_a], b.indices[-1:, in_b]])
    values = widened(a.values)[in_a] * widened(b.values)[in_b]
    product = coalesce(CooArray(indices, values, (*a.shape[:-1], b.shape[-1]), False))
    product = product.replaced(values=cast(product.values, a.dtype), index_dtype=a.index_dtype)
    return with_layout(product, layout)


def sampled_product(indices: Array, a: Array, b: Array) -> Array:
    """The elements of ``a @ b`` at some coordinates."""
    rows, columns = _rows_and_columns(indices, (*a.shape[:-1], b.shape[-1]))
    a, b = _stacked(a), _stacked(b.swapaxes(-1, -2))
    values = empty((len(rows),), a.dtype, namespace(a))
    for part in _chunks(len(rows), a.shape[1]):
        values[part] = (a[rows[part]] * b[columns[part]]).sum(1)
    return values
