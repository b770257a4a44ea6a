"""Finds what is wrong with a node before anything is computed."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .._core import Shape
from .._core.strides import broadcast_shape
from .._ops.products.contraction import _sizes
from .._ops.products.einsum import _parse
from ._elem_op import ElemOp
from ._evaluation import UNARY
from ._graph_error import GraphError
from ._node import Node
from ._reduce_op import ReduceOp


@contextmanager
def blaming(node: Node) -> Iterator[None]:
    """Turns an error into a ``GraphError`` that names the node."""
    try:
        yield
    except (ValueError, RuntimeError, TypeError, IndexError) as error:
        raise GraphError(f"{node}: {error}") from error


def check_declaration(node: Node, operands: int) -> None:
    """Checks all that doesn't depend on shapes, and brings the op and the axes to one form."""
    if node.kind == "einsum":
        if not isinstance(node.op, str):
            raise TypeError(f"the spec must be a str, not {node.op!r}")
        terms = node.op.replace(" ", "").partition("->")[0].split(",")
        ranks = [len(term.replace("...", "")) for term in terms] + [0] * operands
        _parse(node.op, tuple(ranks[:operands]))
    elif node.kind == "elem":
        node.op = ElemOp(node.op)
        if operands != (wanted := 1 if node.op in UNARY else 2):
            raise ValueError(f"it takes {wanted} operand(s), but got {operands}")
    elif node.kind == "reduce":
        node.op = ReduceOp(node.op)
        axes: Any = node.axes
        if axes is not None:
            node.axes = tuple(map(operator.index, axes if hasattr(axes, "__iter__") else [axes]))


def result_shape(node: Node, shapes: Sequence[Shape]) -> Shape:
    """The shape of a node's value. For an input, ``shapes`` holds that of the tensor given."""
    if node.kind == "constant":
        return tuple(getattr(node.op, "shape", ()))
    if node.kind == "einsum":
        terms, output = _parse(node.op, tuple(map(len, shapes)))
        sizes = _sizes(terms, shapes)
        return tuple(sizes[label] for label in output)
    if node.kind == "elem":
        return tuple(broadcast_shape(*shapes))
    shape = shapes[0]
    if node.kind == "reduce":
        return _reduced(node, shape)
    if node.axes is not None and (
        len(shape) != len(node.axes)
        or any(want not in (None, size) for want, size in zip(node.axes, shape, strict=True))
    ):
        raise ValueError(f"expected shape {list(node.axes)}, but got {list(shape)}")
    return shape


def _reduced(node: Node, shape: Shape) -> Shape:
    axes = range(len(shape)) if node.axes is None else node.axes
    if not all(-len(shape) <= axis < len(shape) for axis in axes):
        raise IndexError(f"axes {list(axes)} are out of range for shape {list(shape)}")
    gone = {axis % len(shape) for axis in axes}
    if len(gone) < len(axes):
        raise ValueError(f"axes {list(axes)} name a dimension twice")
    if node.op in (ReduceOp.MAX, ReduceOp.MIN) and not all(shape[axis] for axis in gone):
        raise ValueError(f"shape {list(shape)} has no elements along axes {list(axes)}")
    return tuple(size for axis, size in enumerate(shape) if axis not in gone)
