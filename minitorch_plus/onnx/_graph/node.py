"""One step of a graph."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .value import Value

# Nodes that are no operators. A pair is a complex value, and it is an error to use the last.
INPUT, CONSTANT, PAIR, UNTRANSLATED = "Input", "Constant", "Pair", "Untranslated"


@dataclass(eq=False)
class Node:
    """An ONNX operator, with its inputs and attributes.

    Attributes:
        name: That of an input or a weight, or what a runtime should call the node if it fails.
        serial: A node comes after those that it reads.
    """

    op_type: str
    inputs: tuple[Value | None, ...] = ()
    attributes: dict[str, Any] = field(default_factory=dict)
    outputs: int = 1
    name: str = ""
    array: Any = None
    serial: int = field(default_factory=itertools.count().__next__)
