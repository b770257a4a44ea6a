"""Where a tensor's elements are."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..._tensor import Tensor
from .._graph.value import Value
from .memory import Memory


class Place(NamedTuple):
    """Some memory, and the views that lead from all of it to ``tensor``."""

    tensor: Tensor
    memory: Memory
    views: tuple[Callable[[Value], Value], ...] = ()
    moves: bool = False  # a view depends on a symbol

    @property
    def is_known(self) -> bool:
        """Whether the tensor has real values, which no input can change."""
        return self.memory.value is None and not self.moves

    def pick(self, whole: Value) -> Value:
        for view in self.views:
            whole = view(whole)
        return whole

    def write(self, whole: Value, new: Value) -> None:
        """Makes the memory hold ``whole``, but for ``new`` in this place."""
        if self.views:
            base = self.memory.base._spec
            positions = self.pick(whole.graph.range(base.size).reshape(base.shape))
            flat = [x.reshape([-1]) for x in (whole, positions, new)]
            new = whole.graph.op("ScatterElements", *flat).reshape(base.shape)
        self.memory.value = new
