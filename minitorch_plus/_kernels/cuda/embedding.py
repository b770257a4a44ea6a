"""The gradient of a table look-up, in one pass of atomic additions."""

from __future__ import annotations

from ..._core import Array, namespace
from ..allocation import zeros
from .scatter import add_at


def add_rows(rows: Array, indices: Array, count: int) -> Array:
    table = zeros((count, rows.shape[1]), rows.dtype, namespace(rows))
    add_at(table, (indices,), rows)
    return table
