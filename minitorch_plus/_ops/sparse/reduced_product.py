"""Sparse products in which a mean, a maximum or a minimum takes the place of the sum."""

from __future__ import annotations

import math

from ..._dispatch import Tensor
from ..creation.ranges import arange
from ..shaping.cat import cat
from .entries import entry_values, raw_indices, with_values

_CHUNK = 1 << 22  # elements of a temporary


def reduced_product(a: Tensor, b: Tensor, reduce: str) -> Tensor:
    """For a sparse ``a`` and a dense ``b``. Entries at one place count separately."""
    (rows, columns), values = raw_indices(a), entry_values(a)
    counts = rows.bincount(minlength=a.shape[0]).unsqueeze(1)
    if reduce == "mean" or not (len(values) and b.shape[1]):
        return (with_values(a, values) @ b / counts.clamp(min=1)).to(b.dtype)
    parts = b.detach().split(math.ceil(_CHUNK / len(values)), 1)
    terms = (values.detach().unsqueeze(1) * part[columns] for part in parts)
    best = cat([_first_best(each, rows, a.shape[0], f"a{reduce[-3:]}") for each in terms], 1)
    return (values[best] * b.gather(0, columns[best])).where(counts > 0, 0)


def _first_best(terms: Tensor, rows: Tensor, height: int, reduce: str) -> Tensor:
    """For each element of the result, the first entry whose term it is; 0 in an empty row."""
    index, count = rows.unsqueeze(1).expand_as(terms), len(terms)

    def by_row(x: Tensor, how: str) -> Tensor:
        return x.new_zeros(height, x.shape[1]).scatter_reduce_(0, index, x, how, include_self=False)

    wins = (terms == by_row(terms, reduce)[rows]) | terms.isnan()
    return by_row(arange(count, device=rows.device).unsqueeze(1).where(wins, count), "amin")
