"""One step of a graph."""

from __future__ import annotations

from typing import Any


class Node:
    """A value in a graph, as the methods of ``EinsumGraph`` return it.

    Attributes:
        kind: ``"input"``, ``"constant"``, ``"einsum"``, ``"elem"`` or ``"reduce"``.
        op: An einsum's spec, an ``ElemOp``, a ``ReduceOp``, or a constant's value.
        operands: The nodes that it reads.
        index: Its place in the order of declaration.
        name: What the user called it, if anything.
        axes: The dimensions of a reduction, or the declared shape of an input; None for any.
    """

    def __init__(
        self,
        kind: str,
        op: Any,
        operands: tuple[Node, ...],
        index: int,
        name: str | None,
        axes: tuple[Any, ...] | None = None,
    ) -> None:
        self.kind, self.op, self.operands = kind, op, operands
        self.index, self.name, self.axes = index, name, axes

    def __repr__(self) -> str:
        title = self.index if self.name is None else repr(self.name)
        detail = f" '{self.op}'" if isinstance(self.op, str) else ""
        return f"node {title} ({self.kind}{detail})"
