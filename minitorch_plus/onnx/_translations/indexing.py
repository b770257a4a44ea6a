"""Reading and writing at indices."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..._core import UNKNOWN, Spec
from ..._core.dtypes import bool_, int64
from ..._dispatch import Tensor
from ..._ops.creation.ranges import arange
from ..._ops.embedding.one_hot import OneHot
from ..._ops.embedding.sum_rows import SumRows
from ..._ops.indexing.gather import Gather
from ..._ops.indexing.index import Index
from ..._ops.indexing.index_put import IndexPut
from ..._ops.indexing.index_select import IndexSelect
from ..._ops.indexing.masked import MaskedScatter
from ..._ops.indexing.nonzero import Nonzero
from ..._ops.indexing.scatter import Scatter
from ..._ops.indexing.scatter_reduce import ScatterReduce
from ..._ops.shaping.repeat import RepeatedPositions
from ..._ops.sorting.isin import IsIn
from ..._ops.sorting.search import Search
from .._graph.value import Value
from .._sizes.symbol import same
from .tables import decomposes, translates


def _shape(x: Value) -> Value:
    return x.op("Shape", kinds=[int64])


def _true_places(mask: Value) -> Value:
    """A row for each dimension."""
    return mask.to(bool_).op("NonZero", kinds=[int64])


@translates(IndexSelect)
def _index_select(op: IndexSelect, y: Spec, x: Value, index: Value) -> Value:
    return x.op("Gather", index, axis=op.dim)


@translates(Gather)
def _gather(op: Gather, y: Spec, x: Value, index: Value) -> Value:
    return x.op("GatherElements", index, axis=op.dim)


@translates(Nonzero)
def _nonzero(op: Nonzero, y: Spec, x: Value) -> Value:
    if op.size != UNKNOWN or not x.ndim:
        raise NotImplementedError
    return _true_places(x).permute([1, 0])


def _picked(x: Value, indices: Sequence[Value | None]) -> Value:
    """``x[indices]``: the indexed dimensions are merged, and read with one index."""
    key: list[Value | None] = []
    for item in indices:
        if item is None or item.kind.is_signed:
            key.append(item if item is None else item.to(int64))
        else:
            rows = _true_places(item)
            key += [rows.op("Gather", at).shaped([None]) for at in range(item.ndim)]
    used = {dim: item for dim, item in enumerate(key) if item is not None}
    rest = [dim for dim in range(x.ndim) if dim not in used]
    place = min(used) if max(used) - min(used) < len(used) else 0
    flat: Any = None
    for dim, item in used.items():
        size = x.shape[dim]
        # An index out of bounds must not land in another row, so the runtime looks each one up.
        position = x.graph.range(size).op("Gather", item)
        flat = position if flat is None else flat * size + position
    sizes = [x.shape[dim] for dim in rest]
    sizes.insert(place, math.prod(x.shape[dim] for dim in used))
    merged = x.permute([*rest[:place], *used, *rest[place:]]).reshape(sizes)
    return merged.op("Gather", flat, axis=place)


@translates(Index)
def _index(op: Index, y: Spec, x: Value, *indices: Value | None) -> Value:
    return _picked(x, indices)


@translates(IndexPut)
def _index_put(op: IndexPut, y: Spec, target: Value, values: Value, *indices: Any) -> Any:
    mask = indices[0]
    if len(indices) == 1 and mask.kind is bool_ and same(math.prod(values.shape), 1):
        new = target + values.reshape(()) if op.accumulate else values.reshape(())
        return mask.unsqueeze(*range(mask.ndim, y.ndim)).op("Where", new, target)
    places = _picked(target.graph.range(y.size).reshape(y.shape), indices)
    flat = [x.reshape([-1]) for x in (target, places, values.op("Expand", _shape(places)))]
    adding = {"reduction": "add"} if op.accumulate else {}
    return target.graph.op("ScatterElements", *flat, **adding).reshape(y.shape)


@translates(MaskedScatter)
def _masked_scatter(op: MaskedScatter, y: Spec, target: Value, mask: Value, source: Value) -> Value:
    places = _true_places(mask.reshape([-1])).reshape([-1])
    values = source.op("Slice", [0], _shape(places))
    return target.reshape([-1]).op("ScatterElements", places, values).reshape(y.shape)


@translates(Scatter)
def _scatter(op: Scatter, y: Spec, target: Value, source: Value, index: Value) -> Value:
    adding = {"reduction": "add"} if op.accumulate else {}
    return target.op("ScatterElements", index, source, axis=op.dim, **adding)


@translates(ScatterReduce)
def _scatter_reduce(op: ScatterReduce, y: Spec, x: Value, source: Value, index: Value) -> Value:
    reduction = {"prod": "mul", "amax": "max", "amin": "min"}[op.reduce]
    if reduction != "mul" and x.graph.opset < 18:
        raise NotImplementedError(f"it needs opset_version 18 or later, not {x.graph.opset}")
    if not op.include_self:
        ones = x.graph.scalar(1, x.kind).expand(index.shape)
        x = x.op("ScatterElements", index, ones if op.reduce == "prod" else source, axis=op.dim)
    return x.op("ScatterElements", index, source, axis=op.dim, reduction=reduction)


@translates(RepeatedPositions)
def _repeated_positions(op: RepeatedPositions, y: Spec, counts: Value) -> Value:
    ends = counts.to(int64).op("CumSum", 0)
    places = counts.graph.op("Range", 0, ends.op("Gather", -1), 1)
    passed: Value = places.unsqueeze(1) >= ends
    return passed.to(int64).op("ReduceSum", axes=[1], keepdims=0)


@decomposes(OneHot)
def _one_hot(op: OneHot, classes: Tensor) -> Tensor:
    return classes[..., None] == arange(op.count, device=classes.device)


@decomposes(Search)
def _search(op: Search, rows: Tensor, values: Tensor) -> Tensor:
    rows, values = rows if rows.ndim == 1 else rows.unsqueeze(-2), values.unsqueeze(-1)
    return (~(values < rows if op.right else values <= rows)).sum(-1)


@decomposes(IsIn)
def _is_in(op: IsIn, elements: Tensor, members: Tensor) -> Tensor:
    found = (elements[..., None] == members.flatten()).any(-1)
    return ~found if op.invert else found


@decomposes(SumRows)
def _sum_rows(op: SumRows, rows: Tensor, indices: Tensor) -> Any:
    if op.padding_idx is not None:
        return NotImplemented
    table = rows.new_zeros(op.count, rows.shape[-1])
    return table.index_add(0, indices.flatten(), rows.reshape(indices.numel(), rows.shape[-1]))
