"""The history of a base after one of its views has been written to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Spec
from .node import Edge, Node, next_sequence
from .region import Region
from .relocate import relocate


class WriteThroughView(Node):
    """The new base is the old one outside the view, and the written values inside it."""

    def __init__(self, old_base: Edge | None, written: Edge, base: Region, view: Region) -> None:
        self._edges = (old_base, written)
        self._sequence = next_sequence()
        self._base, self._view = base, view

    def name(self) -> str:
        return "CopySlices"

    def _output_spec(self, index: int) -> Spec | None:
        return self._base.spec

    def _propagate(self, grads: Sequence[Any]) -> Sequence[Any]:
        base, view = self._base, self._view
        outside = relocate(grads[0], base, base, erase=view) if self.needs(0) else None
        return outside, relocate(grads[0], base, view) if self.needs(1) else None
