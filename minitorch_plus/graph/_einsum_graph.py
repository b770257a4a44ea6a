"""The declaration of a computation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .. import as_tensor
from ._checking import blaming, check_declaration
from ._elem_op import ElemOp
from ._graph_error import GraphError
from ._node import Node
from ._program import Program
from ._reduce_op import ReduceOp


class EinsumGraph:
    """Einsums, element-wise ops and reductions over named inputs, for an ``Executor`` to run.

    An operand is a node of this graph, or a number or tensor, which becomes a constant. A node's
    ``name`` is for error messages, which otherwise give its number.

    Attributes:
        nodes: All of them, in the order of declaration.
        outputs: Those given to ``output``.

    Example:
        >>> g = torch.graph.EinsumGraph()
        >>> _ = g.output(g.einsum("ij,jk->ik", g.input("a"), g.input("b")))
        >>> g.validate({"a": (2, 3), "b": (3, 5)})
        [(2, 5)]
    """

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.outputs: list[Node] = []
        self._inputs: dict[str, Node] = {}
        self._compiled: Program | None = None

    def input(self, name: str, shape: Sequence[int | None] | None = None) -> Node:
        """The input of that name. A ``shape`` is checked at each run; None is any size."""
        if not isinstance(name, str):
            raise TypeError(f"an input's name must be a str, not {name!r}")
        sizes = None if shape is None else tuple(shape)
        if name not in self._inputs:
            self._inputs[name] = self._add("input", None, (), name, sizes)
        node = self._inputs[name]
        if sizes not in (None, node.axes):
            raise GraphError(f"{node}: it was declared with shape {node.axes}, and now {sizes}")
        return node

    def constant(self, value: Any, *, name: str | None = None) -> Node:
        """A number or tensor that is the same in every run, and gets no gradient."""
        return self._add("constant", as_operand(value, detach=True), (), name)

    def einsum(self, spec: str, *operands: Any, name: str | None = None) -> Node:
        """A sum of products, with the spec of ``torch.einsum``."""
        return self._add("einsum", spec, operands, name)

    def elem(self, op: ElemOp | str, *operands: Any, name: str | None = None) -> Node:
        """An element-wise op on one operand, or on two, which broadcast."""
        return self._add("elem", op, operands, name)

    def reduce(
        self,
        op: ReduceOp | str,
        operand: Any,
        axes: int | Sequence[int] | None = None,
        *,
        name: str | None = None,
    ) -> Node:
        """Combines elements along the axes, which disappear. None is all of them; ``()``, none."""
        return self._add("reduce", op, (operand,), name, axes)

    def output(self, node: Node) -> Node:
        """Makes a node a result of the graph, after any that there are."""
        if not self._owns(node):
            raise GraphError(f"an output must be a node of this graph, and {node!r} is not")
        self.outputs.append(node)
        self._compiled = None
        return node

    def validate(self, inputs: Mapping[str, Any] | None = None) -> list[tuple[int, ...]] | None:
        """Raises a ``GraphError`` if the graph can't run. Nothing is computed.

        Args:
            inputs: Tensors or shapes by name. By default, the shapes that were declared.

        Returns:
            The outputs' shapes; None if no inputs were given and not every size was declared.
        """
        program = self._program()
        if inputs is None:
            inputs = {name: node.axes for name, node in program.inputs.items()}
            if any(shape is None or None in shape for shape in inputs.values()):
                return None
        shapes = {name: tuple(getattr(x, "shape", x)) for name, x in inputs.items()}
        return list(program.check(shapes))

    def optimize(self) -> EinsumGraph:
        """A new graph without dead and repeated nodes: the one that an executor really runs."""
        program, graph = self._program(), EinsumGraph()
        new: dict[Node, Node] = {}
        for node, operands in program.steps.items():
            new[node] = graph._add(
                node.kind, node.op, [new[x] for x in operands], node.name, node.axes
            )
        graph._inputs = {name: new[node] for name, node in program.inputs.items()}
        graph.outputs = [new[node] for node in program.outputs]
        return graph

    def _program(self) -> Program:
        if self._compiled is None:
            self._compiled = Program(self.nodes, self.outputs)
        return self._compiled

    def _owns(self, node: Any) -> bool:
        return isinstance(node, Node) and node in self.nodes[node.index : node.index + 1]

    def _add(
        self, kind: str, op: Any, operands: Sequence[Any], name: str | None, axes: Any = None
    ) -> Node:
        node = Node(kind, op, (), len(self.nodes), name, axes)
        with blaming(node):
            check_declaration(node, len(operands))
            for operand in operands:
                if isinstance(operand, Node) and not self._owns(operand):
                    raise ValueError(f"its operand, {operand}, belongs to another graph")
            node.operands = tuple(x if isinstance(x, Node) else self.constant(x) for x in operands)
        node.index = len(self.nodes)
        self.nodes.append(node)
        return node


def as_operand(value: Any, detach: bool = False) -> Any:
    """A Python number as it is, so that it adapts to a tensor's dtype; all else as a tensor."""
    if type(value) in (bool, int, float, complex):
        return value
    tensor = as_tensor(value)
    return tensor.detach() if detach and tensor.requires_grad else tensor
