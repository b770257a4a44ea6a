"""ONNX's operators take no complex numbers, so such a value is a pair of real ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .node import PAIR
from .value import Value

_LINEAR = """
    Add Concat CumSum Expand Gather GatherElements Neg Pad ReduceMean ReduceSum Reshape
    ScatterElements Slice Squeeze Sub Transpose Unsqueeze Where
""".split()


def parts(z: Value) -> tuple[Any, Any]:
    """The real and the imaginary part."""
    if z.node.op_type != PAIR:
        raise NotImplementedError("it writes to a part of a complex tensor")
    real, imaginary = z.node.inputs
    return real, imaginary


def on_parts(op_type: str, inputs: Sequence[Any], settings: dict[str, Any]) -> Any:
    """An operator on complex values, from operators on their parts."""
    pairs = [parts(x) if x is not None and x.kind.is_complex else (x, x) for x in inputs]
    (a, b), (c, d) = pairs[0], pairs[-1]
    graph = a.graph
    if op_type in _LINEAR and settings.get("reduction", "add") == "add":
        found = [graph.op(op_type, *side, **settings) for side in zip(*pairs, strict=True)]
    elif op_type in ("Mul", "MatMul"):
        found = [a.op(op_type, c) - b.op(op_type, d), a.op(op_type, d) + b.op(op_type, c)]
    elif op_type == "Div":
        found = [part / (c * c + d * d) for part in (a * c + b * d, b * c - a * d)]
    elif op_type == "Exp":
        found = [np.exp(a) * np.cos(b), np.exp(a) * np.sin(b)]
    elif op_type == "Abs":
        return np.hypot(a, b)
    elif op_type == "Shape":
        return graph.op(op_type, a, **settings)
    else:
        raise NotImplementedError(f"{op_type} takes no complex numbers")
    return graph.pair(*found)
