"""Sums of rows by index, such as the gradient of a table look-up. Indices are in range."""

from __future__ import annotations

from ..._core import Array, namespace
from ..allocation import zeros
from ..dispatch import tunable
from ..widening import widened
from .copying import cast
from .indexing import take

ELEMENTS_PER_PASS = 1 << 16  # bounds the index that is built


@tunable
def sum_rows(
    rows: Array, indices: Array, count: int, picks: Array | None, scales: Array | None
) -> Array:
    """A table of ``count`` rows, with ``scales[i] * rows[picks[i]]`` added at ``indices[i]``.

    Without picks, the rows come in order. The sums are taken in at least 32 bits.
    """
    terms = widened(rows if picks is None else take(rows, 0, picks))
    terms = terms if scales is None else terms * cast(scales, terms.dtype)[:, None]
    return cast(add_rows(terms, indices, count), rows.dtype)


@tunable
def row_products(a: Array, of_a: Array, b: Array, of_b: Array) -> Array:
    """The dot product of rows ``a[of_a[i]]`` and ``b[of_b[i]]``, for each ``i``."""
    return (take(a, 0, of_a) * take(b, 0, of_b)).sum(1)


@tunable
def add_rows(rows: Array, indices: Array, count: int) -> Array:
    """``sum_rows`` of the rows as they are."""
    xp, features = namespace(rows), rows.shape[1]
    table = zeros((count, features), rows.dtype, xp)
    columns, step = xp.arange(features), ELEMENTS_PER_PASS // (features + 1) + 1
    for start in range(0, len(rows), step):
        # `add.at` is many times faster in one dimension than in two.
        places = indices[start : start + step, None].astype(xp.int64) * features + columns
        xp.add.at(table.reshape(-1), places.ravel(), rows[start : start + step].ravel())
    return table
