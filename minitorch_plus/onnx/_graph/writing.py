"""Turns the nodes that the outputs need into ONNX's messages."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from onnx import helper

from ..errors import OnnxExporterError
from .graph import element_type
from .node import CONSTANT, INPUT, UNTRANSLATED, Node
from .value import Value


class Writing:
    """A model without its constants, which may be too large for a message.

    Args:
        inputs: Values whose shapes hold ints, names and None. So do those of ``outputs``.
        folds: A weight that is only used transposed is stored so.

    Attributes:
        constants: The arrays, by name.
        weights: The names of those that are the model's parameters and buffers.
    """

    def __init__(
        self, inputs: Mapping[str, Value], outputs: Mapping[str, Value], opset: int, folds: bool
    ) -> None:
        self.constants: dict[str, Any] = {}
        self.weights: list[str] = []
        self._names = {value.key: name for name, value in inputs.items()}
        self._taken, self._count = {*inputs, *outputs}, itertools.count()
        nodes = sorted(_needed(outputs.values(), branches=True), key=lambda node: node.serial)
        uses = Counter(x.node for node in nodes for x in _reads(node, branches=True))
        uses.update(value.node for value in outputs.values())
        done = {node for node in nodes if node.op_type in (INPUT, CONSTANT)}
        for node in nodes:
            source = node.inputs[0].node if node.op_type == "Transpose" else node  # type: ignore[union-attr]
            if folds and source is not node and source.op_type == CONSTANT and uses[source] == 1:
                del self.constants[name := self._names[source, 0]]
                self.weights = [weight for weight in self.weights if weight != name]
                self._store(node, f"{name}.T", source.array.transpose(node.attributes["perm"]))
                done.add(node)
            elif node.op_type == CONSTANT:
                self._store(node, node.name, node.array)
            elif node.op_type == UNTRANSLATED:
                raise OnnxExporterError(f"a by-product of {node.name} has no translation to ONNX")
        graph = self._graph("main_graph", outputs, done)
        graph.input.extend(_described(name, x, x.shape) for name, x in inputs.items())
        graph.output.extend(_described(name, x, x.shape) for name, x in outputs.items())
        opsets = [helper.make_opsetid("", opset)]
        self.model = helper.make_model(
            graph,
            opset_imports=opsets,
            ir_version=helper.find_min_ir_version_for(opsets),
            producer_name="minitorch_plus",
        )

    def _fresh(self, wanted: str, stem: str) -> str:
        name = wanted
        while not name or name in self._taken:
            name = f"{wanted or stem}_{next(self._count)}"
        self._taken.add(name)
        return name

    def _store(self, node: Node, wanted: str, array: Any) -> None:
        name = self._names[node, 0] = self._fresh(wanted, "constant")
        self.constants[name] = array
        self.weights += [name] if wanted else []

    def _graph(self, title: str, outputs: Mapping[str, Value], outer: set[Node]) -> Any:
        """The nodes that these outputs always need, but for those that an outer graph has."""
        nodes = sorted(_needed(outputs.values(), branches=False) - outer, key=lambda n: n.serial)
        own, names, messages = set(nodes), self._names, []
        for name, value in reversed(list(outputs.items())):
            if value.node in own:
                names[value.key] = name
        given = {value.key for value in outputs.values()}
        for node in nodes:
            for key in itertools.product([node], range(node.outputs)):
                if key not in given:
                    names[key] = self._fresh("", node.op_type.lower())
            attributes = dict(node.attributes)
            for side, values in node.attributes.items() if node.op_type == "If" else ():
                ends = {self._fresh("", "branch"): value for value in values}
                attributes[side] = self._graph(self._fresh("", side), ends, outer | own)
                attributes[side].output.extend(_described(n, x, None) for n, x in ends.items())
            reads = ["" if x is None else names[x.key] for x in node.inputs]
            writes = [names[node, at] for at in range(node.outputs)]
            label = self._fresh(node.name, f"node_{node.op_type}")
            messages.append(helper.make_node(node.op_type, reads, writes, label, **attributes))
        for name, value in outputs.items():
            if names[value.key] != name:
                label = self._fresh("", "node_Identity")
                messages.append(helper.make_node("Identity", [names[value.key]], [name], label))
        return helper.make_graph(messages, title, [], [])


def _reads(node: Node, branches: bool) -> Iterator[Value]:
    yield from (x for x in node.inputs if x is not None)
    if branches and node.op_type == "If":
        yield from itertools.chain(*node.attributes.values())


def _needed(values: Iterable[Value], branches: bool) -> set[Node]:
    """The nodes behind these values. Without ``branches``, only those that run in any case."""
    found, pending = set[Node](), [value.node for value in values]
    while pending:
        if (node := pending.pop()) not in found:
            found.add(node)
            pending += [x.node for x in _reads(node, branches)]
            if node.op_type == "If" and not branches:
                found |= set.intersection(*[_needed(x, False) for x in node.attributes.values()])
    return found


def _described(name: str, value: Value, shape: Sequence[Any] | None) -> Any:
    return helper.make_tensor_value_info(name, element_type(value.kind), shape)
