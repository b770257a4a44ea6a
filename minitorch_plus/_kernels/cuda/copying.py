"""Casts and changes of layout, which write their target's memory in order."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from .elementwise import map_formula


def _same(x: Array) -> Array:
    return x


def strided_copy(target: Array, source: Array) -> Any:
    alike = (target.dtype, target.shape) == (source.dtype, source.shape)
    if alike and target.flags.c_contiguous and source.flags.c_contiguous:
        return NotImplemented  # the driver copies it
    return map_formula(target, _same, [source])
