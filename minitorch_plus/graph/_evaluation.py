"""What each kind of node computes, in the library's own ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from .. import einsum, result_type, tensor
from .._tensor import Tensor
from ..profiler._recorder import Recorder
from ._elem_op import ElemOp
from ._node import Node
from ._reduce_op import ReduceOp


def _comparison(compare: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return lambda a, b: compare(a, b).to(result_type(a, b))


UNARY: dict[ElemOp, Callable[..., Tensor]] = {
    ElemOp.RELU: Tensor.relu,
    ElemOp.SIGMOID: Tensor.sigmoid,
    ElemOp.ONE_MINUS: lambda a: 1 - a,
}
_ELEMENTWISE: dict[ElemOp, Callable[..., Tensor]] = {
    **UNARY,
    ElemOp.ADD: Tensor.add,
    ElemOp.SUBTRACT: Tensor.sub,
    ElemOp.MULTIPLY: Tensor.mul,
    ElemOp.DIVIDE: Tensor.div,
    ElemOp.MIN: Tensor.minimum,
    ElemOp.MAX: Tensor.maximum,
    ElemOp.EQ: _comparison(Tensor.eq),
    ElemOp.NE: _comparison(Tensor.ne),
    ElemOp.LT: _comparison(Tensor.lt),
    ElemOp.LE: _comparison(Tensor.le),
    ElemOp.GT: _comparison(Tensor.gt),
    ElemOp.GE: _comparison(Tensor.ge),
    ElemOp.OR_MAX: Tensor.maximum,
    ElemOp.OR_PROB_SUM: lambda a, b: a + b - a * b,
    ElemOp.NAND: lambda a, b: 1 - a * b,
    ElemOp.NOR: lambda a, b: 1 - a.maximum(b),
    ElemOp.XOR: lambda a, b: a + b - 2 * a * b,
}


def _product(x: Tensor, axes: Sequence[int]) -> Tensor:
    for axis in sorted((axis % x.ndim for axis in axes), reverse=True):
        x = x.prod(axis)
    return x


_REDUCTIONS: dict[ReduceOp, Callable[..., Tensor]] = {
    ReduceOp.SUM: Tensor.sum,
    ReduceOp.MEAN: Tensor.mean,
    ReduceOp.MAX: Tensor.amax,
    ReduceOp.MIN: Tensor.amin,
    ReduceOp.PRODUCT: _product,
}


def evaluate(node: Node, operands: Sequence[Any]) -> Tensor:
    """The value of an einsum, elem or reduce node. It is one call to any running profile."""
    if not (recorders := Recorder.active()):
        return _compute(node, operands)
    key = "einsum" if node.kind == "einsum" else node.op.value
    with ExitStack() as spans:
        for recorder in recorders:
            spans.enter_context(recorder.span(key, operands))
        return _compute(node, operands)


def _compute(node: Node, operands: Sequence[Any]) -> Tensor:
    operands = _as_tensors(operands)
    if node.kind == "einsum":
        return einsum(node.op, *operands)
    if node.kind == "elem":
        return _ELEMENTWISE[node.op](*operands)
    x: Tensor = operands[0]
    axes = tuple(range(x.ndim)) if node.axes is None else node.axes
    return _REDUCTIONS[node.op](x, axes) if axes else x.clone()


def _as_tensors(operands: Sequence[Any]) -> list[Tensor]:
    """A number takes the dtype that it would have in arithmetic with the first tensor."""
    like = next((x for x in operands if isinstance(x, Tensor)), None)
    if like is None:
        return [tensor(x) for x in operands]
    return [
        x if isinstance(x, Tensor) else like.new_tensor(x, dtype=result_type(like, x))
        for x in operands
    ]
