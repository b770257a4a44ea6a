"""The shape of a tree of containers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from .nodes import SUPPORTED_NODES, node_type, take_apart


@dataclass
class TreeSpec:
    """A container's type and context, and the specs of its children. A leaf's type is None."""

    type: Any
    context: Any
    children_specs: list[TreeSpec]

    @property
    def num_leaves(self) -> int:
        return 1 if self.is_leaf() else sum(child.num_leaves for child in self.children_specs)

    def is_leaf(self) -> bool:
        return self.type is None

    def unflatten(self, leaves: Iterable[Any]) -> Any:
        """The tree of this shape that holds these leaves."""
        leaves = list(leaves)
        if len(leaves) != self.num_leaves:
            raise ValueError(f"got {len(leaves)} leaves for a tree that holds {self.num_leaves}")
        return self._build(iter(leaves))

    def flatten_up_to(self, tree: Any) -> list[Any]:
        """What another tree has where this one has leaves."""
        if self.is_leaf():
            return [tree]
        if node_type(tree) is not self.type:
            raise ValueError(f"Node type mismatch; expected {self.type}, but got {type(tree)}")
        if self.type is dict and set(tree) == set(self.context):
            tree = {key: tree[key] for key in self.context}
        children, context = take_apart(self.type, tree)
        if context != self.context or len(children) != len(self.children_specs):
            raise ValueError(
                f"Node mismatch; expected {len(self.children_specs)} children ({self.context}), "
                f"but got {len(children)} ({context})"
            )
        pairs = zip(self.children_specs, children, strict=True)
        return [part for spec, child in pairs for part in spec.flatten_up_to(child)]

    def _build(self, leaves: Iterator[Any]) -> Any:
        if self.is_leaf():
            return next(leaves)
        children = [child._build(leaves) for child in self.children_specs]
        return SUPPORTED_NODES[self.type][1](children, self.context)
