"""The gradient of a table look-up."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..allocation import zeros
from .scatter import add_at


def sum_rows(rows: Array, indices: Array, count: int) -> Any:
    table = zeros((count, rows.shape[1]), rows.dtype)
    return NotImplemented if add_at(table, (indices,), rows) is NotImplemented else table
