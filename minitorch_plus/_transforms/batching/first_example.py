"""The history of a mapped argument."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._dispatch.graph.node import Edge, Node, next_sequence


class FirstExample(Node):
    """Leads to the first example, which the argument becomes if a gradient comes this way."""

    def __init__(self, edge: Edge | None, diverge: Callable[[], None]) -> None:
        self._edges, self._sequence, self._diverge = (edge,), next_sequence(), diverge

    def _propagate(self, grads: Sequence[Any]) -> Sequence[Any]:
        self._diverge()
        return grads
