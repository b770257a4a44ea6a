"""Merges the two masks of multi-head attention."""

from __future__ import annotations

import math

from ..._core import Shape, dtypes
from ..._dispatch import Tensor
from ..shaping.cat import cat


def merged_mask(
    attn_mask: Tensor | None,
    key_padding_mask: Tensor | None,
    like: Tensor,
    scores: Shape,
    added: int,
) -> Tensor | None:
    """What to add to scores of shape ``(batch, heads, L, S)``, and to ``added`` more keys."""
    batch, heads, length, sources = scores
    mask = None
    if attn_mask is not None:
        if attn_mask.ndim not in (2, 3):
            raise AssertionError(f"attn_mask must be 2-D or 3-D, not {list(attn_mask.shape)}")
        wanted = (batch * heads, length, sources)[-attn_mask.ndim :]
        if attn_mask.shape != wanted:
            raise RuntimeError(
                f"The shape of the {attn_mask.ndim}D attn_mask is {list(attn_mask.shape)}, "
                f"but should be {list(wanted)}"
            )
        mask = _additive(attn_mask, "attn_mask", like)
        mask = mask.reshape(scores) if mask.ndim == 3 else mask
    if key_padding_mask is not None:
        if key_padding_mask.shape != (batch, sources):
            raise AssertionError(
                f"The shape of key_padding_mask is {list(key_padding_mask.shape)}, "
                f"but should be {[batch, sources]}"
            )
        padding = _additive(key_padding_mask, "key_padding_mask", like)[:, None, None]
        mask = padding if mask is None else mask + padding
    if mask is not None and added:
        mask = cat([mask, mask.new_zeros((*mask.shape[:-1], added))], -1)
    return mask


def _additive(mask: Tensor, name: str, like: Tensor) -> Tensor:
    if mask._dtype is dtypes.bool_:
        return like.new_zeros(mask.shape).masked_fill_(mask, -math.inf)
    if not mask.is_floating_point():
        raise AssertionError(f"only bool and floating types of {name} work, not {mask.dtype}")
    return mask.to(like._dtype)
