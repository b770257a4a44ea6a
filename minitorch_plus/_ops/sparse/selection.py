"""Parts of sparse tensors, and joins of them. Each is a copy, made from coordinates and values.

A result keeps a compressed layout as long as it has the rows and the columns.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core.layout import layout as Layout, sparse_coo
from ..._dispatch import Tensor, bind
from ..creation.ranges import arange
from ..shaping.cat import cat
from ..shaping.repeat import repeat_interleave
from ..shaping.stack import stack
from ..sorting.search import searchsorted
from .assemble import Assemble
from .coalesce import merged
from .entries import entry_values, raw_indices


def _entries(x: Tensor) -> tuple[list[Tensor], Tensor]:
    x = merged(x)
    return list(raw_indices(x)), entry_values(x)


def _built(rows: Sequence[Tensor], values: Tensor, sizes: Sequence[int], layout: Layout) -> Tensor:
    if not rows:
        return values.sum(0, dtype=values.dtype)
    result = bind(Assemble((*sizes, *values.shape[1:]), False), stack(list(rows)), values)
    return merged(result).to_sparse(layout=layout)


def subscripted(x: Tensor, key: Sequence[Any]) -> Tensor:
    """For the key of a ``Slice`` that suits the shape. It is dense if it has no coordinates."""
    (unread, values), whole = _entries(x), (None, None, None)
    items: list[Any] = [*key] if ... in key else [*key, ...]
    at, count = items.index(...), len(unread)
    items[at : at + 1] = [whole] * (x.ndim - len(items) + items.count(None) + 1)
    rows, sizes, kept_dims = [], [], []
    kept = values.new_ones(len(values), dtype=bool)
    while items and (unread or items[0] is None):
        item, dim = items.pop(0), count - len(unread)
        if item is None:
            rows.append(kept.new_zeros(len(kept), dtype=int))
            sizes.append(1)
        elif type(item) is tuple:
            picked = range(x.shape[dim])[slice(*item)]
            steps = unread.pop(0) - picked.start
            rows.append(steps // picked.step)
            sizes.append(len(picked))
            kept &= (steps >= 0) & (steps % picked.step == 0) & (rows[-1] < len(picked))
        else:
            kept &= unread.pop(0) == item % x.shape[dim]
            continue
        kept_dims.append(None if item is None else dim)
    inner = [slice(*item) if type(item) is tuple else item for item in items]
    layout = x.layout if kept_dims[-2:] == [count - 2, count - 1] else sparse_coo
    return _built([row[kept] for row in rows], values[kept][:, *inner], sizes, layout)


def selected(x: Tensor, dim: int, index: Tensor) -> Tensor:
    """``index_select``, for a vector of indices that lie in range."""
    rows, values = _entries(x)
    sizes = list(x.shape[: len(rows)])
    if dim >= len(rows):
        return _built(rows, values.index_select(dim - len(rows) + 1, index), sizes, x.layout)
    # Each entry goes to every place at which `index` names it: a run, once they are sorted.
    wanted, places = index.long().sort()
    starts, ends = (searchsorted(wanted, rows[dim], right=right) for right in (False, True))
    entry = repeat_interleave(ends - starts)
    within = arange(len(entry), device=x.device) - (ends - starts).cumsum(0)[entry]
    rows = [row[entry] for row in rows]
    rows[dim], sizes[dim] = places[ends[entry] + within], len(index)
    return _built(rows, values[entry], sizes, x.layout)


def joined(first: Tensor, others: Sequence[Tensor], dim: int) -> Tensor:
    """``cat``, for shapes that suit it."""
    parts = first, *others
    kinds = {(part.layout, part.dense_dim()) for part in parts}
    if len(kinds) > 1:
        raise RuntimeError(f"cat takes one layout and number of dense dimensions, not {kinds}")
    total, start, pieces = sum(part.shape[dim] for part in parts), 0, []
    for part in parts:
        rows, values = _entries(part)
        if dim < len(rows):
            rows[dim] = rows[dim] + start
        else:
            axis = dim - len(rows) + 1
            padded = values.new_zeros(*values.shape[:axis], total, *values.shape[axis + 1 :])
            values = padded.slice_scatter(values, axis, start, start + part.shape[dim])
        pieces.append((*rows, values))
        start += part.shape[dim]
    *rows, values = map(cat, zip(*pieces, strict=True))
    sizes = [total if at == dim else first.shape[at] for at in range(len(rows))]
    return _built(rows, values, sizes, first.layout)
