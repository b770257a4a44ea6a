"""A graph without its dead and repeated nodes."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from .. import as_tensor
from .._core import Shape
from .._tensor import Tensor
from ._checking import blaming, result_shape
from ._evaluation import evaluate
from ._graph_error import GraphError
from ._node import Node

_COMMUTATIVE = frozenset("add multiply min max eq ne or_max or_prob_sum nand nor xor".split())
_MOST_SHAPES_KEPT = 256


class Program:
    """The nodes to compute, in order, each with the first nodes that are equal to its operands."""

    def __init__(self, nodes: Sequence[Node], outputs: Sequence[Node]) -> None:
        if not outputs:
            raise GraphError("the graph has no output: call output(node)")
        live = set(outputs)
        for node in reversed(nodes):
            if node in live:
                live.update(node.operands)
        first: dict[Hashable, Node] = {}
        same: dict[Node, Node] = {}
        self.steps: dict[Node, list[Node]] = {}
        for node in filter(live.__contains__, nodes):
            operands = [same[operand] for operand in node.operands]
            same[node] = first.setdefault(_identity(node, operands), node)
            if same[node] is node:
                self.steps[node] = operands
        self.outputs = [same[node] for node in outputs]
        self.inputs = {str(node.name): node for node in self.steps if node.kind == "input"}
        self._last_reader = {x: node for node, operands in self.steps.items() for x in operands}
        for node in self.outputs:
            self._last_reader.pop(node, None)
        self._checked: dict[tuple[Shape, ...], list[Shape]] = {}

    def check(self, shapes: Mapping[str, Shape]) -> list[Shape]:
        """The shapes of the outputs, which are worked out once for each set of input shapes."""
        for name, node in self.inputs.items():
            if name not in shapes:
                raise GraphError(f"{node}: this input is missing; those given are {list(shapes)}")
        key = tuple(shapes[name] for name in self.inputs)
        if (found := self._checked.get(key)) is None:
            known: dict[Node, Shape] = {}
            for node, operands in self.steps.items():
                given = [known[operand] for operand in operands]
                with blaming(node):
                    known[node] = result_shape(
                        node, [shapes[str(node.name)]] if node.kind == "input" else given
                    )
            if len(self._checked) >= _MOST_SHAPES_KEPT:
                self._checked.clear()
            found = self._checked[key] = [known[node] for node in self.outputs]
        return found

    def run(self, inputs: Mapping[str, Tensor]) -> list[Tensor]:
        """The outputs. Each other value is dropped once its last reader has run."""
        values: dict[Node, Any] = {node: inputs[name] for name, node in self.inputs.items()}
        for node, operands in self.steps.items():
            if node.kind == "constant":
                values[node] = node.op
            elif node.kind != "input":
                with blaming(node):
                    values[node] = evaluate(node, [values[operand] for operand in operands])
                for operand in operands:
                    if self._last_reader.get(operand) is node:
                        values.pop(operand, None)
        return [as_tensor(values[node]) for node in self.outputs]


def _identity(node: Node, operands: Sequence[Node]) -> Hashable:
    """Equal for nodes that must have the same value."""
    op, order = node.op, [operand.index for operand in operands]
    if node.kind == "input":
        return node
    if node.kind == "constant":
        return id(op) if isinstance(op, Tensor) else repr(op)
    if node.kind == "elem" and op in _COMMUTATIVE:
        order.sort()
    if node.kind == "einsum" and "->" in op:  # without an arrow, the letters' own order matters
        letters = list(dict.fromkeys(op := op.replace(" ", "")))
        op = re.sub("[a-zA-Z]", lambda letter: f"({letters.index(letter[0])})", op)
    return node.kind, op, tuple(order), node.axes and frozenset(node.axes), len(node.axes or ())
