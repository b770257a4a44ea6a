"""The history of a view whose base has been written to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Spec
from .node import Edge, Node, next_sequence
from .region import Region
from .relocate import gradient_of_base


class ViewOfBase(Node):
    """Leads from a view straight to its base, in place of the ops that first made the view."""

    def __init__(self, base_edge: Edge | None, base: Region, view: Region) -> None:
        self._edges = (base_edge,)
        self._sequence = next_sequence()
        self._base, self._view = base, view

    def name(self) -> str:
        return "AsStridedBackward"

    def _output_spec(self, index: int) -> Spec | None:
        return self._view.spec

    def _propagate(self, grads: Sequence[Any]) -> Sequence[Any]:
        return (gradient_of_base(grads[0], self._base, self._view),)
