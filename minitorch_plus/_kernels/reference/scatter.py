"""Adds values at indices that may repeat."""

from __future__ import annotations

from typing import Any

from ..._core import Array, namespace
from ..dispatch import tunable


@tunable
def add_at(target: Array, key: tuple[Any, ...], values: Array | int) -> None:
    """``target[key] += values``, counting an element as often as ``key`` names it."""
    namespace(target).add.at(target, key, values)
