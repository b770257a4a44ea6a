"""Applies a dropout mask in one pass."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..allocation import empty_like
from ..ir import Changing
from .elementwise import map_formula


def _scaled(x: Array, mask: Array, scale: Changing) -> Array:
    return x * mask * scale


def scale_kept(x: Array, mask: Array, scale: float) -> Any:
    return map_formula(empty_like(x), _scaled, [x, mask, scale])
