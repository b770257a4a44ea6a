"""What a sparse tensor stores."""

from __future__ import annotations

import math
from typing import cast

from ..._core import CooArray, Shape, state
from ..._core.layout import (
    COMPRESSED,
    SPARSE_LAYOUTS,
    layout as Layout,
    sparse_coo,
    sparse_csc,
    sparse_csr,
)
from ..._dispatch import Tensor, bind, is_sparse
from ..._dispatch.action import action
from ..._dispatch.memory import adopt, read
from ..._kernels.reference.sparse_compression import NAMES, others_of, starts_of
from .stored_values import StoredValues
from .values_at import ValuesAt
from .with_values import WithValues


def require_sparse(input: Tensor, caller: str, *layouts: Layout) -> Tensor:
    """The tensor, which must have one of these layouts, or any sparse one."""
    if input._spec.layout not in (layouts or SPARSE_LAYOUTS):
        wanted = f"layout {layouts[0]}" if layouts else "a sparse tensor"
        raise RuntimeError(f"{caller} expected {wanted}, but got layout {input._spec.layout}")
    return input


def _stored(input: Tensor, caller: str, *layouts: Layout) -> CooArray:
    return cast(CooArray, read(require_sparse(input, caller, *layouts)))


def _require_coalesced(input: Tensor, caller: str) -> Tensor:
    if not is_coalesced(require_sparse(input, caller, sparse_coo)):
        raise RuntimeError(
            f"Cannot get {caller} on an uncoalesced tensor, please call .coalesce() first"
        )
    return input


def is_coo(input: Tensor) -> bool:
    """Whether the layout is ``sparse_coo``. It is False for the other sparse layouts."""
    return input._spec.layout is sparse_coo


def is_csr(input: Tensor) -> bool:
    """Whether the layout is ``sparse_csr``."""
    return input._spec.layout is sparse_csr


@action
def raw_indices(input: Tensor) -> Tensor:
    """The coordinates as they are stored, which may repeat."""
    return adopt(_stored(input, "_indices").indices)


@action
def raw_values(input: Tensor) -> Tensor:
    """The stored values, coalesced or not."""
    result = adopt(_stored(input, "_values").values)
    result._counter = input._counter
    return result


def entry_values(input: Tensor) -> Tensor:
    """``raw_values``, through which gradients flow."""
    if state.grad_enabled and input.requires_grad:
        return bind(StoredValues(), input)
    return raw_values(input)


def with_values(pattern: Tensor, values: Tensor) -> Tensor:
    """A tensor with the coordinates and layout of ``pattern``. It takes over ``values``."""
    return bind(WithValues(), pattern.detach(), values)


def indices(input: Tensor) -> Tensor:
    """The coordinates of a coalesced COO tensor, of shape (sparse dimensions, entries).

    Example:
        >>> torch.tensor([0.0, 3.0, 0.0, 4.0]).to_sparse().indices()
        tensor([[1, 3]])
    """
    return raw_indices(_require_coalesced(input, "indices"))


def values(input: Tensor) -> Tensor:
    """The stored values of a sparse tensor that is compressed or coalesced.

    They share its memory, unless a gradient is recorded.

    Example:
        >>> torch.tensor([0.0, 3.0, 0.0, 4.0]).to_sparse().values()
        tensor([3., 4.])
    """
    if input._spec.layout not in COMPRESSED:
        return entry_values(_require_coalesced(input, "values"))
    found, batch = entry_values(input), _batch_shape(input)
    return found.unflatten(0, (*batch, entry_count(input))) if batch else found


@action
def _starts(input: Tensor) -> Tensor:
    return adopt(starts_of(_stored(input, "")))


@action
def _others(input: Tensor) -> Tensor:
    return adopt(others_of(_stored(input, "")))


def crow_indices(input: Tensor) -> Tensor:
    """Where the entries of each row of a CSR tensor start, and then where the last ends."""
    return _starts(require_sparse(input, "crow_indices", sparse_csr))


def col_indices(input: Tensor) -> Tensor:
    """The column of each entry of a CSR tensor."""
    return _others(require_sparse(input, "col_indices", sparse_csr))


def ccol_indices(input: Tensor) -> Tensor:
    """Where the entries of each column of a CSC tensor start, and then where the last ends."""
    return _starts(require_sparse(input, "ccol_indices", sparse_csc))


def row_indices(input: Tensor) -> Tensor:
    """The row of each entry of a CSC tensor."""
    return _others(require_sparse(input, "row_indices", sparse_csc))


def parts(input: Tensor) -> dict[str, Tensor]:
    """What a tensor is printed and saved as, by name."""
    if is_coo(input):
        return {"indices": raw_indices(input), "values": raw_values(input)}
    first, second = NAMES[input._spec.layout]
    return {first: _starts(input), second: _others(input), "values": values(input.detach())}


def _batch_shape(input: Tensor) -> Shape:
    compressed = input._spec.layout in COMPRESSED
    return input._spec.shape[: len(raw_indices(input)) - 2] if compressed else ()


def entry_count(input: Tensor) -> int:
    """How many entries are stored; in a batch of compressed matrices, for each."""
    count = len(raw_values(require_sparse(input, "_nnz")))
    return count and count // math.prod(_batch_shape(input))


@action
def is_coalesced(input: Tensor) -> bool:
    """Whether the coordinates of a COO tensor are known, or declared, to be sorted and distinct."""
    stored = _stored(input, "is_coalesced", sparse_coo)
    return stored.coalesced or stored.declared


@action
def is_merged(input: Tensor) -> bool:
    """Whether the coordinates really are sorted and distinct, in any layout."""
    return _stored(input, "coalesce").coalesced


@action
def declare_coalesced(input: Tensor, coalesced: bool) -> Tensor:
    """Sets what ``is_coalesced`` says, and leaves the entries as they are."""
    stored = _stored(input, "_coalesced_", sparse_coo)
    stored.declared, stored.coalesced = bool(coalesced), bool(coalesced) and stored.coalesced
    return input


def sparse_dim(input: Tensor) -> int:
    """How many dimensions are stored as coordinates, not counting a compressed tensor's batch."""
    return len(raw_indices(input)) - len(_batch_shape(input)) if is_sparse(input) else 0


def dense_dim(input: Tensor) -> int:
    """How many of the last dimensions are stored whole."""
    return raw_values(input).ndim - 1 if is_sparse(input) else input.ndim


def sparse_mask(input: Tensor, mask: Tensor) -> Tensor:
    """A sparse tensor with the coordinates and layout of ``mask``, and the input's values there."""
    places = raw_indices(require_sparse(mask, "sparse_mask"))
    if input.shape != mask.shape:
        raise RuntimeError(
            f"sparse_mask: the input has shape {list(input.shape)} and the mask {list(mask.shape)}"
        )
    in_row_order = is_merged(mask) and mask._spec.layout is not sparse_csc
    return with_values(mask, bind(ValuesAt(in_row_order), input, places))
