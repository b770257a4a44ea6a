"""Copies that mirror an array, or keep a triangle of it."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Shape, namespace
from ..allocation import empty_like
from ..dispatch import tunable
from .copying import copy, copy_into


@tunable
def flip(x: Array, dims: Shape) -> Array:
    """A copy in the same layout, with these dimensions reversed."""
    key: list[Any] = [slice(None, None, -1 if dim in dims else 1) for dim in range(x.ndim)]
    return copy_into(empty_like(x), x[(*key, ...)])


@tunable
def triangle(x: Array, upper: bool, diagonal: int) -> Array:
    """A copy with zeros below or above a diagonal, which lies within the matrices' sizes."""
    result, xp = copy(x), namespace(x)
    if x.size:
        edge, columns = xp.arange(x.shape[-2])[:, None] + diagonal, xp.arange(x.shape[-1])
        xp.copyto(result, xp.zeros((), x.dtype), where=columns < edge if upper else columns > edge)
    return result
