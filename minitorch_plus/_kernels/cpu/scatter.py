"""Reads, writes and sums at a NumPy key. A mask, or indices side by side, become one index."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from ..reference.copying import copy_into
from ..reference.masks import true_places
from .indexed_moves import can_do, follow

SMALL = 1 << 11  # elements


def _at(action: str, x: Array, key: tuple[Any, ...], values: Any) -> Any:
    used = [dim for dim, part in enumerate(key) if type(part) is not slice or part != slice(None)]
    parts = [key[dim] for dim in used]
    if not used or used[-1] - used[0] >= len(used) or {*map(type, parts)} != {np.ndarray}:
        return NotImplemented
    masked = len(parts) == 1 and parts[0].dtype.kind == "b"
    dim, stop = used[0], used[0] + (parts[0].ndim if masked else len(parts))
    before, joined, after = x.shape[:dim], x.shape[dim:stop], x.shape[stop:]
    if max([part.size for part in parts]) * math.prod(before + after) < SMALL:
        return NotImplemented
    if not can_do(action, x.dtype) or not (len(joined) == 1 or (joined and x.flags.c_contiguous)):
        return NotImplemented
    index = true_places(parts[0].reshape(-1))[:, 0] if masked else parts[0]
    for part, size in zip(parts[1:], joined[1:], strict=not masked):
        index = index * np.int64(size) + (part if part.min(initial=0) >= 0 else part % size)
    shape = before + index.shape + after
    plain = empty(shape, x.dtype) if values is None else values
    if plain.ndim <= len(after) and plain.size == 1:  # a row of it lets whole rows move
        plain = copy_into(empty(after, plain.dtype), plain)
    plain = plain if plain.shape == shape else np.broadcast_to(plain, shape)
    return follow(x.reshape(*before, math.prod(joined), *after), dim, index, plain, action, True)


def _small(x: Array, values: Any) -> bool:
    return type(values) is not np.ndarray or (x.size < SMALL and values.size < SMALL)


def read_at(x: Array, key: tuple[Any, ...]) -> Any:
    return NotImplemented if x.size < SMALL else _at("read", x, key, None)


def write_at(target: Array, key: tuple[Any, ...], values: Array) -> Any:
    return NotImplemented if _small(target, values) else _at("write", target, key, values)


def add_at(target: Array, key: tuple[Any, ...], values: Array) -> Any:
    return NotImplemented if _small(target, values) else _at("add", target, key, values)
