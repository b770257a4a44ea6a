"""Pruning by a given mask."""

from __future__ import annotations

from ...._tensor import Tensor
from ._base_pruning_method import BasePruningMethod


class CustomFromMask(BasePruningMethod):
    """Prunes the elements where ``mask`` is zero."""

    PRUNING_TYPE = "global"

    def __init__(self, mask: Tensor) -> None:
        self.mask = mask

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        if self.mask.shape != t.shape:
            raise AssertionError(
                f"the mask has shape {list(self.mask.shape)}, not the tensor's, {list(t.shape)}"
            )
        return default_mask * self.mask.to(default_mask.dtype)
