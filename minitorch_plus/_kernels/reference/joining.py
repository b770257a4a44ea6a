"""Copies between an array and its parts, which lie end to end along a dimension."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..._core import Array
from ..dispatch import tunable
from .copying import copy_into


def places(whole: Array, dim: int, parts: Sequence[Array]) -> Iterator[tuple[Array, Array]]:
    """Each part, after its place in the whole."""
    start = 0
    for part in parts:
        yield whole[(*[slice(None)] * dim, slice(start, start := start + part.shape[dim]))], part


@tunable
def join(whole: Array, dim: int, parts: Sequence[Array]) -> None:
    """Fills the whole from the parts."""
    for place, part in places(whole, dim, parts):
        copy_into(place, part)


@tunable
def cut(whole: Array, dim: int, parts: Sequence[Array]) -> None:
    """Fills the parts from the whole."""
    for place, part in places(whole, dim, parts):
        copy_into(part, place)
