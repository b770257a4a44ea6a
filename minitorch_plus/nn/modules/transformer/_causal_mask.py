"""The mask that hides the future."""

from __future__ import annotations

import math

from ...._core import state
from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import full
from ...._tensor import Tensor


def causal_mask(
    sz: int, device: DeviceLike | None = None, dtype: DTypeLike | None = None
) -> Tensor:
    """A square mask with ``-inf`` above the diagonal, and 0 elsewhere."""
    return full((sz, sz), -math.inf, device=device, dtype=dtype).triu(1)


def is_causal_mask(
    mask: Tensor | None, hint: bool | None, input: Tensor, batch_first: bool
) -> bool:
    """The caller's word, or else a look at the mask. Attention skips half its work if so."""
    if hint is not None or mask is None or mask.requires_grad or mask.is_meta or state.exporting:
        return bool(hint)
    length = input.shape[-2 if batch_first else 0]
    return mask.shape == (length, length) and mask.equal(
        causal_mask(length, mask.device).to(mask.dtype)
    )
