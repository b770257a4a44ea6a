"""Sparse arrays in coordinate form: conversion, reordering, sums and products."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..._core import Array, CooArray, Shape, namespace
from ..._core.dtypes import dtype_of
from ..allocation import zeros
from .copying import cast, contiguous, copy
from .scatter import add_at

_PRODUCT_CHUNK = 1 << 22  # elements of the temporary in `matmul`


def widened(values: Array) -> Array:
    """Halves in 32 bits, where they can be added up."""
    kind = dtype_of(values.dtype)
    return cast(values, np.complex64 if kind.is_complex else np.float32) if kind._narrow else values


def without_entries(like: CooArray) -> CooArray:
    """All zeros."""
    return CooArray(like.indices[:, :0].copy(), like.values[:0].copy(), like.shape, True)


def _keys(indices: Array, shape: Shape) -> Array:
    """Each entry's row-major position among the sparse dimensions."""
    keys = namespace(indices).zeros(indices.shape[1], np.int64)
    for row, length in zip(indices, shape, strict=False):
        keys = keys * length + row
    return keys


def is_strictly_ascending(indices: Array) -> bool:
    """Whether coordinates are sorted and distinct."""
    if not indices.size:
        return bool(indices.shape[1] < 2)
    xp = namespace(indices)
    steps = xp.diff(indices, axis=1)
    first_change = (steps != 0).argmax(axis=0)
    return bool((steps[first_change, xp.arange(steps.shape[1])] > 0).all())


def coalesce(x: CooArray) -> CooArray:
    """Sorts the entries, and adds up those at one place."""
    if x.coalesced:
        return x
    xp, values = namespace(x.values), widened(x.values)
    _, first, group = xp.unique(_keys(x.indices, x.shape), return_index=True, return_inverse=True)
    totals = zeros((len(first), *values.shape[1:]), values.dtype, xp)
    add_at(totals, (group,), values)
    return CooArray(contiguous(x.indices[:, first]), cast(totals, x.dtype), x.shape, True)


def _places(dense: Array, indices: Array) -> tuple[Array, tuple[Array, ...]]:
    """An array and a key that picks one row for each entry, even with no sparse dimension."""
    if len(indices):
        return dense, tuple(indices)
    return dense[None], (_keys(indices, ()),)


def add_into(dense: Array, x: CooArray) -> Array:
    """``dense += x``, touching only the entries of ``x``."""
    x = coalesce(x)
    target, key = _places(dense, x.indices)
    target[key] += x.values
    return dense


def to_dense(x: CooArray) -> Array:
    """Every element."""
    return add_into(zeros(x.shape, x.dtype, namespace(x.values)), x)


def from_dense(x: Array, sparse_dim: int) -> CooArray:
    """One entry for each place in the first dimensions at which anything is not zero."""
    xp = namespace(x)
    used = xp.asarray(x != 0).any(axis=tuple(range(sparse_dim, x.ndim)))
    indices = contiguous(xp.argwhere(used).T)
    return CooArray(indices, gather(x, indices), x.shape, True)


def gather(x: Array | CooArray, indices: Array) -> Array:
    """The elements of a dense or a sparse array at some coordinates."""
    if isinstance(x, CooArray) and len(x.indices) != len(indices):
        x = to_dense(x)
    if not isinstance(x, CooArray):
        source, key = _places(x, indices)
        return contiguous(source[key])
    x, xp = coalesce(x), namespace(indices)
    stored, wanted = _keys(x.indices, x.shape), _keys(indices, x.shape)
    found = zeros((len(wanted), *x.values.shape[1:]), x.dtype, xp)
    present = xp.isin(wanted, stored)
    found[present] = x.values[xp.searchsorted(stored, wanted[present])]
    return found


def permute(x: CooArray, order: Sequence[int]) -> CooArray:
    """Reorders the sparse dimensions among themselves, and the dense ones likewise."""
    count = len(x.indices)
    if any(dim >= count for dim in order[:count]):
        raise RuntimeError(
            f"the order {list(order)} would swap one of {count} sparse dimensions with a dense one"
        )
    values = copy(x.values.transpose(0, *[dim - count + 1 for dim in order[count:]]))
    coalesced = x.coalesced and list(order[:count]) == list(range(count))
    shape = tuple(x.shape[dim] for dim in order)
    return CooArray(x.indices[list(order[:count])], values, shape, coalesced)


def sum_axes(x: CooArray, axes: Shape, keepdim: bool) -> Array | CooArray:
    """A sum, which is sparse unless it is a single number."""
    count, xp = len(x.indices), namespace(x.values)
    if len(axes) == x.ndim and not keepdim:
        return cast(xp.asarray(widened(x.values).sum()), x.dtype)
    inner = tuple(axis - count + 1 for axis in axes if axis >= count)
    values = widened(x.values).sum(inner, keepdims=keepdim)
    indices = x.indices * xp.asarray([dim not in axes for dim in range(count)], bool)[:, None]
    kept = [dim for dim in range(x.ndim) if keepdim or dim not in axes]
    shape = tuple(1 if dim in axes else x.shape[dim] for dim in kept)
    total = coalesce(CooArray(indices[[dim for dim in kept if dim < count]], values, shape, False))
    return total.with_values(cast(total.values, x.dtype))


def matmul(a: Array | CooArray, b: Array | CooArray) -> Array | CooArray:
    """The product of two matrices, of which at least one is sparse. It is sparse if both are."""
    for x in (a, b):
        if x.ndim != 2 or (isinstance(x, CooArray) and len(x.indices) != 2):
            raise RuntimeError(
                "a sparse product takes two matrices with no dense dimension in the sparse ones, "
                f"not shapes {list(a.shape)} and {list(b.shape)}"
            )
    if not isinstance(a, CooArray):
        return contiguous(_times_dense(permute(b, (1, 0)), a.T).T)  # type: ignore[arg-type]
    return _times_sparse(a, coalesce(b)) if isinstance(b, CooArray) else _times_dense(a, b)


def _times_dense(a: CooArray, b: Array) -> Array:
    (rows, columns), values, b = a.indices, widened(a.values), widened(b)
    product = zeros((a.shape[0], b.shape[1]), b.dtype, namespace(b))
    step = math.ceil(_PRODUCT_CHUNK / max(b.shape[1], 1))
    for start in range(0, len(values), step):
        part = slice(start, start + step)
        add_at(product, (rows[part],), values[part, None] * b[columns[part]])
    return cast(product, a.dtype)


def _times_sparse(a: CooArray, b: CooArray) -> CooArray:
    """Pairs each entry (i, k) of ``a`` with the whole of row k, which is a run in sorted ``b``."""
    xp = namespace(a.values)
    starts, ends = (xp.searchsorted(b.indices[0], a.indices[1], side) for side in ("left", "right"))
    pairs_so_far = xp.cumsum(ends - starts)
    pair = xp.arange(int((ends - starts).sum()))
    in_a = xp.searchsorted(pairs_so_far, pair, "right")
    in_b = ends[in_a] - (pairs_so_far[in_a] - pair)
    indices = xp.stack([a.indices[0][in_a], b.indices[1][in_b]])
    values = widened(a.values)[in_a] * widened(b.values)[in_b]
    product = coalesce(CooArray(indices, values, (a.shape[0], b.shape[1]), False))
    return product.with_values(cast(product.values, a.dtype))
