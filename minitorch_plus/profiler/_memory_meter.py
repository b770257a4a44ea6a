"""Follows the memory that a profiled piece of code holds."""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from functools import partial
from typing import Any

from .._dispatch import is_tensor
from .._dispatch.memory import held_arrays
from .._kernels.block import Block
from .._kernels.buffer_pool import pool


class MemoryMeter:
    """The peak of the pool's growth, plus the live results of ops that it did not supply."""

    def __init__(self) -> None:
        self.peak = 0
        self._floor = pool.allocated_bytes
        self._unpooled = 0
        self._alive: dict[int, tuple[weakref.ref[Any], int]] = {}
        self._freed: dict[int, object] = {}

    def sample(self) -> None:
        """Raises the peak to the present level."""
        self._settle()
        self.peak = max(self.peak, max(pool.allocated_bytes - self._floor, 0) + self._unpooled)

    def count(self, results: Iterable[Any], inputs: Iterable[Any] = ()) -> int:
        """The bytes of those results that are new memory, which is followed until it is freed."""
        seen = {id(_owner(array)) for array in _arrays(inputs)}
        total = 0
        for array in _arrays(results):
            if id(owner := _owner(array)) not in seen:
                seen.add(id(owner))
                total += min(array.nbytes, getattr(owner, "nbytes", array.nbytes))
                self._follow(owner)
        self.sample()
        return total

    def _follow(self, owner: Any) -> None:
        self._settle()
        key, nbytes = id(owner), getattr(owner, "nbytes", 0)
        if isinstance(owner, Block) or key in self._alive:
            return
        try:  # a callback written in Python could swallow Ctrl-C
            self._alive[key] = weakref.ref(owner, partial(self._freed.__setitem__, key)), nbytes
        except TypeError:  # a foreign buffer, which is not ours to count
            return
        self._unpooled += nbytes

    def _settle(self) -> None:
        while self._freed:
            self._unpooled -= self._alive.pop(self._freed.popitem()[0])[1]


def _arrays(values: Iterable[Any]) -> list[Any]:
    return [array for x in filter(is_tensor, values) for array in held_arrays(x)]


def _owner(array: Any) -> Any:
    while (base := getattr(array, "base", None)) is not None:
        array = base
    return array
