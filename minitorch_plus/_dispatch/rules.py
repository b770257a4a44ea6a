"""The kinds of rule for ``vmap`` and for forward mode, which most primitives only have to name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._core import Spec
from .batch import Batch
from .bind import bind
from .graph.op_node import OpNode
from .primitive import ALL, Primitive
from .wrapping import Tensor, is_tensor

Rule = Callable[..., Any]


def shifting(*fields: str) -> Rule:
    """``batch`` for an op that leaves a new first dimension alone. These fields hold dimensions."""

    def batch(op: Primitive, batch: Batch) -> Any:
        if fields and not batch.specs[0].ndim:  # which has a dimension 0 only in name
            return NotImplemented
        return bind(op.replace(**{f: _shifted(getattr(op, f)) for f in fields}), *batch.wholes())

    return batch


def _shifted(dims: Any) -> Any:
    return tuple(map(_shifted, dims)) if type(dims) is tuple else dims + (dims >= 0)


def folding(op: Primitive, batch: Batch) -> Any:
    """``batch`` for an op that treats each position of its operands' first dimension alike."""
    return bind(op, *map(batch.folded, range(len(batch.operands))))


def broadcasting(op: Primitive, batch: Batch) -> Any:
    """``batch`` for an op whose operands' leading dimensions broadcast."""
    ndim = max([spec.ndim for spec in batch.specs if type(spec) is Spec])
    return bind(op, *[batch.aligned(at, ndim) for at in range(len(batch.operands))])


def linear_in(*places: int) -> Rule:
    """``jvp`` for an op that is linear in these operands together, or by default in all."""

    def jvp(op: Primitive, node: OpNode, *tangents: Tensor | None) -> Any:
        operands = [node.input(at) for at in range(len(tangents))]
        for at, tangent in enumerate(tangents):
            if at in (places or ALL):
                operands[at] = _zero(operands[at]) if tangent is None else tangent
        return bind(op, *operands)

    return jvp


def bilinear(op: Primitive, node: OpNode, *tangents: Any) -> Any:
    """``jvp`` for a product of the first two operands, plus the third if there is one."""
    a, b = node.input(0), node.input(1)
    of_a, of_b, *of_rest = tangents
    if of_a is None:
        return bind(op, a, _zero(b) if of_b is None else of_b, *of_rest)
    term = bind(op, of_a, b, *of_rest)
    return term if of_b is None else term + bind(op, a, of_b, *[None] * len(of_rest))


def _zero(like: Any) -> Any:
    return like.new_zeros(()).expand(like.shape) if is_tensor(like) else 0
