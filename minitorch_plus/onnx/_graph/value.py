"""A tensor in a graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..._core.dtype import dtype as DType
from ..._core.dtypes import dtype_of
from .node import Node

if TYPE_CHECKING:
    from .graph import Graph


class Value(NDArrayOperatorsMixin):
    """One result of a node. Operators and NumPy's element-wise functions on it add nodes.

    Attributes:
        shape: Known only for the operands that a translation is given. It may hold symbols.
    """

    def __init__(
        self, graph: Graph, node: Node, index: int, kind: DType, shape: Sequence[Any] = ()
    ) -> None:
        self.graph, self.node, self.index, self.kind = graph, node, index, kind
        self.shape, self.ndim, self.dtype = tuple(shape), len(shape), kind._numpy
        self.key = node, index

    def shaped(self, shape: Sequence[Any]) -> Value:
        return Value(self.graph, self.node, self.index, self.kind, shape)

    def op(self, op_type: str, *others: Any, **settings: Any) -> Value:
        """The operator, with this as its first input."""
        return self.graph.op(op_type, self, *others, **settings)

    def to(self, kind: DType) -> Value:
        return self.graph.cast(self, kind).shaped(self.shape)

    def reshape(self, shape: Sequence[Any]) -> Value:
        source = self.node.inputs[0] if self.node.op_type == "Reshape" else None
        zeros = {"allowzero": 1} if self.graph.opset >= 14 else {}
        return (self if source is None else source).op("Reshape", shape, **zeros).shaped(shape)

    def expand(self, shape: Sequence[Any]) -> Value:
        return self.op("Expand", shape).shaped(shape)

    def permute(self, order: Sequence[int]) -> Value:
        if list(order) == sorted(order):
            return self
        shape = [self.shape[dim] for dim in order] if self.shape else ()
        return self.op("Transpose", perm=order).shaped(shape)

    def moved(self, source: int, place: int, ndim: int) -> Value:
        """With one of its ``ndim`` dimensions in another place."""
        order = list(range(ndim))
        order.insert(place % ndim, order.pop(source))
        return self.permute(order)

    def unsqueeze(self, *axes: int) -> Value:
        return self.op("Unsqueeze", axes=axes) if axes else self

    def slice(self, axis: int, start: Any, stop: Any, step: Any = 1) -> Value:
        return self.op("Slice", [start], [stop], [axis], [step])

    def astype(self, kind: Any) -> Value:
        return self.to(dtype_of(np.dtype(kind)))

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **named: Any) -> Any:
        return self.graph.element_wise(ufunc.__name__, *inputs)

    def __array_function__(self, function: Any, types: Any, args: Any, named: Any) -> Any:
        return self.graph.element_wise(function.__name__, *args)

    def __bool__(self) -> bool:
        raise NotImplementedError("it branches on a value")
