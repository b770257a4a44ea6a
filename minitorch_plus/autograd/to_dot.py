"""Draws the recorded graph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._dispatch.graph.accumulate_grad import AccumulateGrad
from .._dispatch.graph.node import Node
from .._dispatch.graph.view import current_edge
from .._tensor import Tensor
from ._drawing import Drawing

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"}


def to_dot(
    output: Tensor | Sequence[Tensor],
    params: Mapping[str, Tensor] | Iterable[tuple[str, Tensor]] = (),
) -> Drawing:
    """The graph that leads to a tensor, as a string in Graphviz's DOT language.

    A notebook shows it as a picture if the program ``dot`` is installed.

    Args:
        output: A tensor, or several.
        params: Names for the leaves, such as ``model.named_parameters()``.

    Example:
        >>> x = torch.ones(2, requires_grad=True)
        >>> "TanhBackward" in torch.autograd.to_dot(x.tanh(), {"x": x})
        True
    """
    names = {id(tensor): str(name) for name, tensor in dict(params).items()}
    lines = ["digraph {", '  node [shape=box, style=filled, fillcolor=white, fontname="monospace"]']
    numbers: dict[Node, int] = {}
    unvisited: list[Node] = []

    def connect(edge: Any, target: str) -> None:
        if edge is not None:
            if edge[0] not in numbers:
                numbers[edge[0]] = len(numbers)
                unvisited.append(edge[0])
            lines.append(f'  n{numbers[edge[0]]} -> {target} [label=" {list(edge[2].shape)}"]')

    for index, tensor in enumerate(output if isinstance(output, tuple | list) else [output]):
        if not isinstance(tensor, Tensor):
            raise TypeError(f"to_dot() draws tensors, not {type(tensor).__name__}")
        label = _quoted(f"{names.get(id(tensor), 'output')}\n{list(tensor.shape)}")
        lines.append(f"  out{index} [label={label}, fillcolor=palegreen]")
        connect(current_edge(tensor), f"out{index}")
    while unvisited:
        node = unvisited.pop()
        if isinstance(node, AccumulateGrad):
            label = _quoted(names.get(id(node.variable), node.name()))
            lines.append(f"  n{numbers[node]} [label={label}, fillcolor=lightblue]")
        else:
            lines.append(f"  n{numbers[node]} [label={_quoted(node.name())}]")
        for edge in node._edges:
            connect(edge, f"n{numbers[node]}")
    return Drawing("\n".join([*lines, "}\n"]))


def _quoted(text: str) -> str:
    shown = (_ESCAPES.get(c, c if c.isprintable() else "\ufffd") for c in text)
    return f'"{"".join(shown)}"'
