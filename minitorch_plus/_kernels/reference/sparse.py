"""Sparse arrays in coordinate form: conversion, reordering and sums."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..._core import Array, CooArray, Shape, namespace
from ..._core.layout import layout as Layout, sparse_coo, sparse_csc, sparse_csr
from ..allocation import zeros
from ..widening import widened
from .copying import cast, contiguous, copy
from .scatter import add_at


def without_entries(like: CooArray) -> CooArray:
    """All zeros."""
    indices, values = like.indices[:, :0].copy(), like.values[:0].copy()
    return like.replaced(indices=indices, values=values, coalesced=True)


def sort_order(count: int, layout: Layout) -> list[int]:
    """The sparse dimensions, from the one that a layout sorts by first to the last."""
    dims = list(range(count))
    return [*dims[:-2], *dims[:-3:-1]] if layout is sparse_csc else dims


def positions(indices: Array, shape: Shape, dims: Sequence[int]) -> Array:
    """Each entry's row-major position in an array that has only these dimensions."""
    keys = namespace(indices).zeros(indices.shape[1], np.int64)
    for dim in dims:
        keys = keys * shape[dim] + indices[dim]
    return keys


def _keys(x: CooArray, indices: Array) -> Array:
    """Numbers that ascend in the order in which ``x`` keeps its entries."""
    return positions(indices, x.shape, sort_order(len(indices), x.layout))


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
    _, first, group = xp.unique(_keys(x, x.indices), return_index=True, return_inverse=True)
    totals = zeros((len(first), *values.shape[1:]), values.dtype, xp)
    add_at(totals, (group,), values)
    indices, values = contiguous(x.indices[:, first]), cast(totals, x.dtype)
    return x.replaced(indices=indices, values=values, coalesced=True)


def with_layout(x: CooArray, layout: Layout) -> CooArray:
    """The same elements in a sparse layout. It shares the entries, if they are in order."""
    if layout is x.layout:
        return x
    in_order = x.coalesced and sparse_csc not in (layout, x.layout)
    declared = (x.layout, layout) == (sparse_csr, sparse_coo)
    result = x.replaced(layout=layout, coalesced=in_order, declared=declared)
    return result if layout is sparse_coo else balanced(coalesce(result))


def balanced(x: CooArray) -> CooArray:
    """Checks that the matrices of a compressed batch have as many entries as each other."""
    batch = len(x.indices) - 2
    if x.layout is not sparse_coo and batch > 0 and len(x.values):
        matrix = positions(x.indices, x.shape, range(batch))
        counts = namespace(matrix).bincount(matrix, minlength=math.prod(x.shape[:batch]))
        if counts.min() != counts.max():
            raise RuntimeError(
                f"Expect the same number of specified elements per batch in {x.layout}, but the "
                f"matrices have from {int(counts.min())} to {int(counts.max())}"
            )
    return x


def _places(dense: Array, indices: Array) -> tuple[Array, tuple[Array, ...]]:
    """An array and a key that picks one row for each entry, even with no sparse dimension."""
    if len(indices):
        return dense, tuple(indices)
    return dense[None], (positions(indices, (), ()),)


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
    if x.coalesced and x.indices is indices:
        return copy(x.values)
    x, xp = coalesce(x), namespace(indices)
    stored, wanted = _keys(x, x.indices), _keys(x, indices)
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
    shape, dims = tuple(x.shape[dim] for dim in order), list(order[:count])
    result = x.replaced(indices=x.indices[dims], values=values, shape=shape)
    if dims == list(range(count)):
        return result
    if x.layout is sparse_coo:
        return result.replaced(coalesced=False, declared=False)
    if dims != sort_order(count, sparse_csc):
        raise RuntimeError(f"only rows and columns swap in {x.layout}, not order {list(order)}")
    return result.replaced(layout=sparse_csr if x.layout is sparse_csc else sparse_csc)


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
    total = total.replaced(values=cast(total.values, x.dtype), index_dtype=x.index_dtype)
    return with_layout(total, x.layout) if keepdim else total
