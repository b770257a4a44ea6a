"""Runs one primitive on a batch."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from ..._core import SPARSE, Spec, TensorData
from ..._core.dtype import QUANTIZED
from ..._dispatch import Batch, Primitive, Tensor, ViewPrimitive, Write, bind
from ..._dispatch.overlay import Overlay
from ..transform import laid_out
from .draws import rewinding
from .join import join


def run(op: Primitive, batch: Batch, same_draws: bool) -> Any:
    """What the op's rule gives, or else a loop over the op. None if no tensors can hold that."""
    found = NotImplemented
    if not same_draws and not any(map(is_unusual, batch.operands)):
        found = op.batch(batch)
    if found is not NotImplemented:
        return found
    if isinstance(op, ViewPrimitive):
        view = Overlay(batch.result.repeated(batch.size, batch.operands[0]._spec.strides[0]))
        return bind(view, batch.operands[0], op.start(batch.specs[0], *batch.operands[1:]))
    return in_a_loop(op, batch, same_draws)


def in_a_loop(op: Primitive, batch: Batch, same_draws: bool) -> Any:
    """Runs an op that has no rule once for each example."""
    if not batch.size:
        return None
    rows: list[Any] = []
    with rewinding(same_draws) as rewind:
        for n in range(batch.size):
            rewind()
            pairs = zip(batch.operands, batch.mapped, strict=True)
            rows.append(bind(op, *[x[n] if mapped else x for x, mapped in pairs]))
    if isinstance(op, Write):
        return batch.operands[op.writes[0]]
    columns = [*zip(*rows, strict=True)] if type(rows[0]) is tuple else [tuple(rows)]
    for column in columns:
        if column[0] is not None:
            if is_unusual(column[0]) or len({y.shape for y in column}) > 1:
                return None
    joined = [None if column[0] is None else join([y[None] for y in column]) for column in columns]
    return tuple(joined) if type(rows[0]) is tuple else joined[0]


def is_unusual(x: Any) -> bool:
    """Whether it is a sparse or quantised tensor, which can't have a batch dimension."""
    return isinstance(x, TensorData) and (x._spec.form == SPARSE or x._dtype._category == QUANTIZED)


def as_promised(found: Tensor, spec: Spec, size: int) -> Tensor:
    """A rule's result, such that each example has the spec that ``infer`` gave, in new memory."""
    wanted = _batch_spec(spec, size)
    if found._spec is not wanted:
        found = laid_out(
            found if found.shape == wanted.shape else found.reshape(wanted.shape), wanted
        )
    found._view = None  # no one else holds its base
    return found


@lru_cache(maxsize=1024)
def _batch_spec(spec: Spec, size: int) -> Spec:
    return spec.repeated(size, spec.span)
