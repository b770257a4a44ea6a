"""Sparse tensors from a pickle."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..._core.layout import COMPRESSED, sparse_coo
from ..._core.naming import known_as
from ..._dispatch.memory import read
from ..._kernels.reference.sparse import is_strictly_ascending
from ..._ops.sparse.assemble import sparse_coo_tensor
from ..._ops.sparse.compressed import sparse_compressed_tensor
from ..._tensor import Tensor
from . import copy_budget
from .rebuilding import affordable, expect, integers


@known_as("_utils._rebuild_sparse_tensor")
def sparse_tensor(layout: Any, data: Any) -> Tensor:
    """A sparse tensor, whose indices are checked."""
    match layout, data:
        case _, (indices, values, size, *claimed) if layout is sparse_coo:
            indices = _index_tensor(indices).long()
            # The file's word that the entries are sorted and distinct is not taken on trust.
            coalesced = bool(claimed) and claimed[0] is True
            coalesced = coalesced and indices.ndim == 2 and not indices.is_meta
            coalesced = coalesced and is_strictly_ascending(read(indices))
            build = partial(sparse_coo_tensor, indices, is_coalesced=coalesced)
        case _, (starts, others, values, size) if layout in COMPRESSED:
            starts, others = _index_tensor(starts), _index_tensor(others)
            copy_budget.spend(others.numel() * (others.ndim + 1) * 8)  # whole coordinates
            build = partial(sparse_compressed_tensor, starts, others, layout=layout)
        case _:
            raise ValueError(f"sparse layout {expect(layout, str, 'a layout')} is not supported")
    wanted = affordable(values).requires_grad
    made = build(values.detach(), integers(size, "a shape"), device=values.device)
    return made.requires_grad_(wanted)


def _index_tensor(indices: Any) -> Tensor:
    checked = affordable(indices)
    if checked.dtype._numpy.kind != "i" and checked.numel():
        raise ValueError(f"sparse indices can't be {checked.dtype}")
    return checked
