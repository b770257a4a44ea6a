"""Pruning of nothing."""

from __future__ import annotations

from ...._tensor import Tensor
from ._base_pruning_method import BasePruningMethod


class Identity(BasePruningMethod):
    """Adds a mask of ones, so that the module can load a pruned state dict."""

    PRUNING_TYPE = "unstructured"

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        return default_mask
