"""What a sparse tensor stores."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import state
from ..._core.coo_array import CooArray
from ..._dispatch import is_sparse
from ..._dispatch.adapter import apply, wrap
from ..._dispatch.memory import adopt
from ..arguments import require_tensor
from .assemble import Assemble
from .values_at import ValuesAt

if TYPE_CHECKING:
    from ..._tensor import Tensor


def stored(input: Tensor, action: str) -> CooArray:
    """The contents of a tensor that must be sparse."""
    require_tensor(input, action)
    contents = input._raw
    if not isinstance(contents, CooArray):
        raise RuntimeError(f"{action} expected a sparse tensor, but got layout {input.layout}")
    return contents


def _stored_once(input: Tensor, action: str) -> CooArray:
    contents = stored(input, action)
    if not contents.coalesced:
        raise RuntimeError(
            f"Cannot get {action} on an uncoalesced tensor, please call .coalesce() first"
        )
    return contents


def raw_indices(input: Tensor) -> Tensor:
    """The coordinates as they are stored, which may repeat."""
    return wrap(stored(input, "_indices").indices, input._device)


def raw_values(input: Tensor) -> Tensor:
    """The stored values, coalesced or not."""
    return adopt(stored(input, "_values").values)


def indices(input: Tensor) -> Tensor:
    """The coordinates of a coalesced tensor, of shape (sparse dimensions, entries)."""
    return wrap(_stored_once(input, "indices").indices, input._device)


def values(input: Tensor) -> Tensor:
    """The values of a coalesced tensor. They share its memory, unless a gradient is recorded."""
    contents = _stored_once(input, "values")
    if state.grad_enabled and input.requires_grad:
        return apply(ValuesAt(contents.indices), input)
    result = wrap(contents.values, input._device)
    result._counter = input._counter
    return result


def entry_count(input: Tensor) -> int:
    """How many entries are stored."""
    return len(stored(input, "_nnz").values)


def is_coalesced(input: Tensor) -> bool:
    """Whether the coordinates are known to be sorted and distinct."""
    return stored(input, "is_coalesced").coalesced


def sparse_dim(input: Tensor) -> int:
    """How many of the first dimensions are stored as coordinates."""
    return len(input._raw.indices) if is_sparse(input) else 0


def dense_dim(input: Tensor) -> int:
    """How many of the last dimensions are stored whole."""
    return input.ndim - sparse_dim(input)


def sparse_mask(input: Tensor, mask: Tensor) -> Tensor:
    """A sparse tensor with the coordinates of ``mask`` and the input's values there."""
    pattern = stored(mask, "sparse_mask")
    if input.shape != pattern.shape:
        raise RuntimeError(
            f"sparse_mask: the input has shape {list(input.shape)} and the mask {list(mask.shape)}"
        )
    found = apply(ValuesAt(pattern.indices), input)
    return apply(Assemble(pattern.indices, pattern.shape, pattern.coalesced), found)
