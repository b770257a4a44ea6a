"""Reads, writes and sums at a key of checked indices, which may repeat."""

from __future__ import annotations

from typing import Any

from ..._core import Array, namespace
from ..dispatch import tunable


@tunable
def read_at(x: Array, key: tuple[Any, ...]) -> Any:
    """``x[key]``."""
    return x[key]


@tunable
def write_at(target: Array, key: tuple[Any, ...], values: Array) -> None:
    """``target[key] = values``."""
    target[key] = values


@tunable
def add_at(target: Array, key: tuple[Any, ...], values: Array | int) -> None:
    """``target[key] += values``, counting an element as often as ``key`` names it."""
    namespace(target).add.at(target, key, values)
