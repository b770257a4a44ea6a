"""Reads and writes the elements that a mask picks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core.strides import broadcast_shape
from ..._dispatch import public
from ..copying.copy import row_major_copy
from ..forms import deliver_uncast
from .checks import require_apart, require_mask, require_same_dtype, with_a_dim
from .index import index
from .index_put import index_put_

if TYPE_CHECKING:
    from ..._tensor import Tensor


@public
def masked_select(input: Tensor, mask: Tensor, *, out: Tensor | None = None) -> Tensor:
    """A vector of the elements where ``mask`` is true. The two broadcast together."""
    require_mask(mask, "masked_select")
    require_apart(out, input, mask)
    shape = broadcast_shape(input.shape, mask.shape, (1,))
    return deliver_uncast(index(input.expand(shape), [mask.expand(shape)]), out)


@public
def masked_scatter_(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """Like ``masked_scatter``, but overwrites its input and returns it."""
    require_mask(mask, "masked_scatter")
    require_same_dtype(input, source, "masked_scatter")
    places = mask.expand(input.shape).nonzero(as_tuple=True)
    count = len(places[0])
    if source.numel() < count:
        raise RuntimeError(
            f"Number of elements of source ({source.numel()}) < number of ones in mask ({count})"
        )
    index_put_(with_a_dim(input), places, source.flatten()[:count])
    return input


@public
def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """Puts the elements of ``source``, one after another, where ``mask`` is true."""
    require_mask(mask, "masked_scatter")
    whole = input.expand(broadcast_shape(input.shape, mask.shape))
    return masked_scatter_(row_major_copy(whole), mask, source)
