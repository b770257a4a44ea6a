"""How much to prune, and the mask that is left."""

from __future__ import annotations

from numbers import Integral, Real

from ...._core.memory_format import contiguous_format
from ...._tensor import Tensor


def checked_amount(amount: float) -> float:
    if not isinstance(amount, Real):
        raise TypeError(f"amount must be an int or a float, not {amount!r}")
    if amount < 0 or not (isinstance(amount, Integral) or amount <= 1):
        raise ValueError(f"amount must be a count, or a fraction from 0 to 1, not {amount}")
    return amount


def count_to_prune(amount: float, available: int) -> int:
    count = int(amount) if isinstance(amount, Integral) else round(amount * available)
    if count > available:
        raise ValueError(f"can't prune amount={amount} of only {available}")
    return count


def other_dims(t: Tensor, dim: int) -> list[int]:
    """The dimensions of one of the channels that lie along ``dim``."""
    if t.ndim < 2:
        raise ValueError(
            f"structured pruning needs 2 or more dimensions, not shape {list(t.shape)}"
        )
    if not -t.ndim <= dim < t.ndim:
        raise IndexError(f"can't prune along dimension {dim} of shape {list(t.shape)}")
    return [other for other in range(t.ndim) if other != dim % t.ndim]


def without_elements(mask: Tensor, places: Tensor) -> Tensor:
    """A copy of a mask, with zeros at these places in row-major order."""
    mask = mask.clone(memory_format=contiguous_format)
    mask.view(-1)[places] = 0
    return mask


def with_channels(mask: Tensor, dim: int, kept: Tensor) -> Tensor:
    """A copy of a mask, with zeros everywhere but at these places along ``dim``."""
    kept = kept.to(mask.device)
    return mask.new_zeros(mask.shape).index_copy_(dim, kept, mask.index_select(dim, kept))
