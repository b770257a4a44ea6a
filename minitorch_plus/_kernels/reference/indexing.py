"""Reads and writes at integer indices, and the check that every such index passes first."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..._core.strides import without_repeats
from ..allocation import empty
from ..cuda.bounds import clamped
from ..cuda.scatter import combine_at
from ..dispatch import tunable
from ..steps import as_step
from ..through_host import through_host
from .scatter import add_at


def check_bounds(
    index: Array, size: int, dim: int, from_end: bool = False, error: type[Exception] = IndexError
) -> Array:
    """Raises unless every index is below ``size``, and not negative or counted ``from_end``.

    The array library can't be left to do this: CuPy wraps an index that is out of range. On a
    GPU the error comes at the next synchronisation, and the indices are returned clamped.
    """
    if (
        type(index) is not np.ndarray
        and (safe := clamped(index, -size * from_end, size)) is not None
    ):
        return safe
    return as_step(_checked, index, size, dim, from_end, error)


def _checked(index: Array, size: int, dim: int, from_end: bool, error: type[Exception]) -> Array:
    if not index.size or all_below(index, size):
        return index
    for extreme in (int(index.max()), int(index.min())):
        if not (-size if from_end else 0) <= extreme < size:
            raise error(f"index {extreme} is out of bounds for dimension {dim} with size {size}")
    return index


@tunable
def all_below(index: Array, size: int) -> bool:
    """True only if no index is negative or reaches ``size``: the usual case, in one pass."""
    if 0 in index.strides:
        index = without_repeats(index)
    # Read as unsigned, a negative index is huge.
    places = index.view(np.uint64 if index.itemsize == 8 else f"u{index.itemsize}")
    largest = places.item(places.argmax()) if type(index) is np.ndarray else int(places.max())
    return largest < min(size, 1 << 31)


@tunable
def take(x: Array, dim: int, index: Array) -> Array:
    """``x[:, :, index]`` with ``dim`` colons, for checked indices, which may be negative."""
    xp = namespace(x)
    if not (x.flags.c_contiguous and getattr(x.flags, "aligned", True)):  # take() would copy it all
        return x[(*[slice(None)] * dim, index)]  # type: ignore[arg-type]
    out = empty((*x.shape[:dim], *index.shape, *x.shape[dim + 1 :]), x.dtype, xp)
    if out.size:
        # Wrapping is all that CuPy does. NumPy's other modes fill a buffer before `out`.
        x.take(index, dim, out, **({"mode": "wrap"} if xp.__name__ == "numpy" else {}))  # type: ignore[call-overload]
    return out


def key_along(index: Array, dim: int) -> tuple[Any, ...]:
    """The key that follows ``index`` along ``dim``, and its own position along the others."""
    xp = namespace(index)
    return tuple(
        index if d == dim else xp.arange(size).reshape(size, *[1] * (index.ndim - 1 - d))
        for d, size in enumerate(index.shape)
    )


def flat_along(x: Array, dim: int, index: Array) -> tuple[Array, tuple[Any, ...]]:
    """``x`` and ``key_along``; flattened if ``x`` allows, as one index is faster than several."""
    key = key_along(index, dim)
    if x.ndim == 1 or not x.flags.c_contiguous:
        return x, key
    steps = [stride // x.itemsize for stride in x.strides]
    offsets = index.astype("int64", order="C")
    offsets *= steps[dim]
    offsets += sum(key[d] * steps[d] for d in range(x.ndim) if d != dim)
    return x.reshape(-1), (offsets,)


@tunable
def gather(x: Array, dim: int, index: Array) -> Array:
    """The elements that ``key_along`` names."""
    x, key = flat_along(x, dim, index)
    return take(x, 0, key[0]) if len(key) == 1 else x[key]


@tunable
def scatter(target: Array, dim: int, index: Array, values: Array) -> None:
    """Writes ``values``, which has the shape of ``index``, to the elements that it names."""
    target, key = flat_along(target, dim, index)
    target[key] = values


@tunable
def scatter_reduce(target: Array, dim: int, index: Array, values: Array, ufunc: str) -> None:
    """Combines ``values``, which has the shape of ``index``, with the elements that it names.

    ``ufunc`` is ``add``, ``multiply``, ``maximum`` or ``minimum``.
    """
    target, key = flat_along(target, dim, index)
    if len(key) == 1:
        key, values = (key[0].reshape(-1),), values.reshape(-1)
    if ufunc == "add":
        add_at(target, key, values)
    elif type(target) is np.ndarray:
        getattr(np, ufunc).at(target, key, values)
    elif ufunc == "multiply":
        target[...] = through_host(
            "scatter with a product", _times_at, target, target, values, *key
        )
    else:
        combine_at(ufunc, target, key, values)


def _times_at(target: Array, values: Array, *key: Any) -> Array:
    np.multiply.at(target, key, values)
    return target


def scatter_add(target: Array, dim: int, index: Array, values: Array) -> None:
    """``scatter_reduce`` that adds."""
    scatter_reduce(target, dim, index, values, "add")
