"""A sparse matrix from its diagonals."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core import dtypes
from ..._core.layout import layout as Layout
from ..._dispatch import Tensor, public
from ..creation.ranges import arange
from ..shaping.stack import stack
from .assemble import sparse_coo_tensor


@public
def spdiags(
    diagonals: Tensor, offsets: Tensor, shape: Sequence[int], layout: Layout | None = None
) -> Tensor:
    """A sparse matrix with ``diagonals[i, j]`` in column ``j`` of the diagonal ``offsets[i]``.

    Args:
        diagonals: One row for each diagonal.
        offsets: Distinct integers: 0 is the main diagonal, and those above it are positive.
        shape: The numbers of rows and columns.
        layout: A sparse one; ``sparse_coo`` by default.
    """
    diagonals = diagonals.unsqueeze(0) if diagonals.ndim == 1 else diagonals
    offsets = offsets if offsets.ndim else offsets.unsqueeze(0)
    if diagonals.ndim != 2 or offsets.shape != diagonals.shape[:1] or len(shape) != 2:
        raise RuntimeError(
            f"spdiags takes an offset for each diagonal of a matrix, but got diagonals of shape "
            f"{list(diagonals.shape)}, offsets of {list(offsets.shape)} and shape {list(shape)}"
        )
    if offsets._dtype is not dtypes.int64 or len(offsets.unique()) != len(offsets):
        raise RuntimeError(f"spdiags: offsets must be distinct and int64, but got {offsets}")
    columns = arange(diagonals.shape[1], device=offsets.device).expand_as(diagonals)
    rows = columns - offsets.unsqueeze(1)
    inside = (rows >= 0) & (rows < shape[0]) & (columns < shape[1])
    places = stack([rows[inside], columns[inside]])
    return sparse_coo_tensor(places, diagonals[inside], shape).to_sparse(layout=layout)
