"""What a sparse tensor stores."""

from __future__ import annotations

from typing import cast

from ..._core import CooArray, state
from ..._dispatch import Tensor, bind, is_sparse
from ..._dispatch.action import action
from ..._dispatch.memory import adopt, read
from .assemble import Assemble
from .values_at import ValuesAt


def require_sparse(input: Tensor, caller: str) -> Tensor:
    """The tensor, which must be sparse."""
    if not is_sparse(input):
        raise RuntimeError(f"{caller} expected a sparse tensor, but got layout {input.layout}")
    return input


def _stored(input: Tensor, caller: str) -> CooArray:
    return cast(CooArray, read(require_sparse(input, caller)))


def _require_coalesced(input: Tensor, caller: str) -> Tensor:
    if not is_coalesced(require_sparse(input, caller)):
        raise RuntimeError(
            f"Cannot get {caller} on an uncoalesced tensor, please call .coalesce() first"
        )
    return input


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


def indices(input: Tensor) -> Tensor:
    """The coordinates of a coalesced tensor, of shape (sparse dimensions, entries)."""
    return raw_indices(_require_coalesced(input, "indices"))


def values(input: Tensor) -> Tensor:
    """The values of a coalesced tensor. They share its memory, unless a gradient is recorded."""
    _require_coalesced(input, "values")
    if state.grad_enabled and input.requires_grad:
        return bind(ValuesAt(True), input, raw_indices(input))
    return raw_values(input)


def entry_count(input: Tensor) -> int:
    """How many entries are stored."""
    return len(raw_values(require_sparse(input, "_nnz")))


@action
def is_coalesced(input: Tensor) -> bool:
    """Whether the coordinates are known to be sorted and distinct."""
    return _stored(input, "is_coalesced").coalesced


def sparse_dim(input: Tensor) -> int:
    """How many of the first dimensions are stored as coordinates."""
    return len(raw_indices(input)) if is_sparse(input) else 0


def dense_dim(input: Tensor) -> int:
    """How many of the last dimensions are stored whole."""
    return input.ndim - sparse_dim(input)


def sparse_mask(input: Tensor, mask: Tensor) -> Tensor:
    """A sparse tensor with the coordinates of ``mask`` and the input's values there."""
    places, coalesced = raw_indices(require_sparse(mask, "sparse_mask")), is_coalesced(mask)
    if input.shape != mask.shape:
        raise RuntimeError(
            f"sparse_mask: the input has shape {list(input.shape)} and the mask {list(mask.shape)}"
        )
    found = bind(ValuesAt(coalesced), input, places)
    return bind(Assemble(mask._spec.shape, coalesced), places, found)
