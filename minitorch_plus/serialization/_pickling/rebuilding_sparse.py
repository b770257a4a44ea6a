"""Sparse tensors from a pickle. Every layout is loaded as COO, the only one here."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..._core.arrays import namespace
from ..._core.layout import sparse_coo
from ..._core.naming import known_as
from ..._dispatch.adapter import wrap
from ..._ops.sparse import functions as sparse
from ..._tensor import Tensor
from .rebuilding import affordable, expect, integers


@known_as("_utils._rebuild_sparse_tensor")
def sparse_tensor(layout: Any, data: Any) -> Tensor:
    """A sparse tensor, whose indices are checked."""
    match layout, data:
        case _, (indices, values, size, *claimed) if layout is sparse_coo:
            indices = _index_tensor(indices)
            coalesced = bool(claimed) and claimed[0] is True
        case "torch.sparse_csr" | "torch.sparse_csc", (starts, others, values, size):
            starts, others = _index_tensor(starts), _index_tensor(others)
            pairs = _uncompressed(starts._array, others._array)
            coalesced = layout == "torch.sparse_csr"
            indices = wrap(pairs if coalesced else pairs[::-1].copy(), others.device)
        case _:
            raise ValueError(f"sparse layout {expect(layout, str, 'a layout')} is not supported")
    wanted = affordable(values).requires_grad
    made = sparse.sparse_coo_tensor(
        indices, values.detach(), integers(size, "a shape"), device=values.device
    )
    if coalesced and indices.numel():
        made._raw.coalesced = _strictly_ascending(indices._array)
    return made.requires_grad_(wanted)


def _index_tensor(indices: Any) -> Tensor:
    checked = affordable(indices)
    if checked._array.dtype.kind != "i":
        raise ValueError(f"sparse indices can't be {checked.dtype}")
    return checked.long()


def _uncompressed(starts: Array, others: Array) -> Array:
    """Both coordinates of each entry, from where each row starts and the entries' columns."""
    xp = namespace(starts)
    if starts.ndim != 1 or others.ndim != 1:
        raise ValueError("a batch of compressed sparse matrices is not supported")
    if (
        not starts.size
        or starts[0]
        or starts[-1] != others.size
        or (starts[1:] < starts[:-1]).any()
    ):
        raise ValueError("the compressed indices of a sparse matrix are out of order")
    return xp.stack([xp.searchsorted(starts, xp.arange(others.size), side="right") - 1, others])


def _strictly_ascending(indices: Array) -> bool:
    """Whether the file's word that the entries are unique and sorted is true."""
    xp = namespace(indices)
    steps = xp.diff(indices, axis=1)
    first_change = (steps != 0).argmax(axis=0)
    return bool((steps[first_change, xp.arange(steps.shape[1])] > 0).all())
