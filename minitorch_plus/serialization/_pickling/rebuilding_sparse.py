"""Sparse tensors from a pickle. Every layout is loaded as COO, the only one here."""

from __future__ import annotations

from typing import Any

from ..._core import Array, namespace
from ..._core.layout import sparse_coo
from ..._core.naming import known_as
from ..._dispatch.memory import adopt, read
from ..._kernels.reference.sparse import is_strictly_ascending
from ..._ops.sparse import assemble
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
            pairs = _uncompressed(read(starts), read(others))
            coalesced = layout == "torch.sparse_csr"
            indices = adopt(pairs if coalesced else pairs[::-1].copy())
        case _:
            raise ValueError(f"sparse layout {expect(layout, str, 'a layout')} is not supported")
    wanted = affordable(values).requires_grad
    # The file's word that the entries are sorted and distinct is not taken on trust.
    coalesced = coalesced and indices.ndim == 2 and not indices.is_meta
    made = assemble.sparse_coo_tensor(
        indices,
        values.detach(),
        integers(size, "a shape"),
        device=values.device,
        is_coalesced=coalesced and is_strictly_ascending(read(indices)),
    )
    return made.requires_grad_(wanted)


def _index_tensor(indices: Any) -> Tensor:
    checked = affordable(indices)
    if checked.dtype._numpy.kind != "i":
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
    rows = xp.searchsorted(starts, xp.arange(others.size), side="right") - 1
    pairs: Array = xp.stack([rows, others])
    return pairs
