"""The indices of one example, as indices into a whole batch."""

from __future__ import annotations

from typing import Any

from ..._dispatch import Batch, Tensor
from ..creation.ranges import arange


def batch_key(batch: Batch, indices: list[Any], mapped: list[bool]) -> tuple[Any, int, int] | None:
    """Indices that pick from each example, or None if a mask picks other places in each.

    What they pick comes straight after the batch dimension. Also given: how many dimensions that
    is, and how many an example's own result has before those.
    """
    items: list[tuple[Tensor | None, bool]] = []
    for item, is_mapped in zip(indices, mapped, strict=True):
        if item is None or item._dtype.is_signed:
            items.append((item, is_mapped))
        elif is_mapped or not item.ndim:
            return None
        else:
            items += [(part, False) for part in item.nonzero().unbind(1)]
    used = [dim for dim, (item, _) in enumerate(items) if item is not None]
    ndim = max([x.ndim - is_mapped for x, is_mapped in items if x is not None], default=0)
    examples = arange(batch.size, device=batch.specs[0].device).view(batch.size, *[1] * ndim)
    key = [
        x[(slice(None), *[None] * (ndim + 1 - x.ndim))] if x is not None and is_mapped else x
        for x, is_mapped in items
    ]
    return [examples, *key], ndim, used[0] if used and used[-1] - used[0] < len(used) else 0


def swapped(x: Tensor, first: int, second: int) -> Tensor:
    """After the batch dimension, the ``first`` so many change places with the ``second``."""
    if not (first and second):
        return x
    middle, end = 1 + first, 1 + first + second
    return x.permute(0, *range(middle, end), *range(1, middle), *range(end, x.ndim))
