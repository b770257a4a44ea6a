"""The gradient of a table look-up."""

from __future__ import annotations

from ..._core import Array, namespace
from ..allocation import zeros
from ..dispatch import tunable

ELEMENTS_PER_PASS = 1 << 16  # bounds the index that is built


@tunable
def sum_rows(rows: Array, indices: Array, count: int) -> Array:
    """A ``(count, features)`` table, with each row added at its index, which is in range."""
    xp, features = namespace(rows), rows.shape[1]
    table = zeros((count, features), rows.dtype, xp)
    columns, step = xp.arange(features), ELEMENTS_PER_PASS // (features + 1) + 1
    for start in range(0, len(rows), step):
        # `add.at` is many times faster in one dimension than in two.
        places = indices[start : start + step, None].astype(xp.int64) * features + columns
        xp.add.at(table.reshape(-1), places.ravel(), rows[start : start + step].ravel())
    return table
