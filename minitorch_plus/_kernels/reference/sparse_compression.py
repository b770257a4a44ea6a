"""Between whole coordinates and the compressed indices of CSR and CSC.

``starts`` says where each row's entries begin, and ``others`` gives their columns. In CSC the two
swap their parts. Both have the dimensions of the batch in front.
"""

from __future__ import annotations

import math

from ..._core import Array, CooArray, Shape, namespace
from ..._core.layout import layout as Layout, sparse_csc, sparse_csr
from .copying import cast
from .sparse import positions, sort_order

NAMES = {sparse_csr: ("crow_indices", "col_indices"), sparse_csc: ("ccol_indices", "row_indices")}


def by_matrix(x: CooArray, entries: Array) -> Array:
    """A view of something that each entry has, with the dimensions of the batch in front."""
    batch = x.shape[: len(x.indices) - 2]
    return entries.reshape(*batch, len(entries) // max(math.prod(batch), 1), *entries.shape[1:])


def starts_of(x: CooArray) -> Array:
    xp, dims = namespace(x.indices), sort_order(len(x.indices), x.layout)[:-1]
    *batch, lines = (x.shape[dim] for dim in dims)
    wanted = xp.arange(math.prod(batch))[:, None] * lines + xp.arange(lines + 1)
    starts = xp.searchsorted(positions(x.indices, x.shape, dims), wanted)
    return cast((starts - starts[:, :1]).reshape(*batch, lines + 1), x.index_dtype._numpy)


def others_of(x: CooArray) -> Array:
    last = sort_order(len(x.indices), x.layout)[-1]
    return by_matrix(x, x.indices[last].astype(x.index_dtype._numpy))


def coordinates(starts: Array, others: Array, layout: Layout) -> Array:
    """Indices of shape (sparse dimensions, entries). It checks ``starts``."""
    xp, name, count = namespace(starts), NAMES[layout][0], others.shape[-1]
    lengths = xp.diff(starts)
    for wrong, rule in (
        (starts[..., 0][starts[..., 0] != 0], "[..., 0] == 0"),
        (starts[..., -1][starts[..., -1] != count], f"[..., -1] == nnz ({count})"),
        (lengths[starts[..., 1:] < starts[..., :-1]], ".diff() >= 0"),
    ):
        if wrong.size:
            raise RuntimeError(f"`{name}{rule}` is not satisfied: found {int(wrong[0])}")
    line = xp.searchsorted(xp.cumsum(lengths), xp.arange(others.size), "right")
    shape: Shape = lengths.shape if others.size else (1,) * lengths.ndim
    parts = [*xp.unravel_index(line, shape), others.ravel()]
    return cast(xp.stack([parts[dim] for dim in sort_order(len(parts), layout)]), "int64")
