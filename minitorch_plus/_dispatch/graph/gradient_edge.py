"""A place in the graph, as users name it."""

from __future__ import annotations

from typing import NamedTuple

from .node import Node


class GradientEdge(NamedTuple):
    """Where a tensor's gradient goes. ``grad`` and ``backward`` take it in place of the tensor.

    It doesn't keep the tensor's memory alive, and doesn't follow later writes to it.

    Attributes:
        node: The node that takes the gradient.
        output_nr: Which of that node's outputs the tensor is.
        ownership_token: A hint that has no effect: the node stays alive without it.
    """

    node: Node
    output_nr: int
    ownership_token: Node | None = None
