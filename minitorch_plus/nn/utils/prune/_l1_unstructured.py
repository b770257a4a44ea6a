"""Pruning by magnitude."""

from __future__ import annotations

from ...._tensor import Tensor
from ._base_pruning_method import BasePruningMethod
from ._choosing import checked_amount, count_to_prune, without_elements


class L1Unstructured(BasePruningMethod):
    """Prunes the ``amount`` of elements that are nearest to zero."""

    PRUNING_TYPE = "unstructured"

    def __init__(self, amount: float) -> None:
        self.amount = checked_amount(amount)

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        count = count_to_prune(self.amount, t.numel())
        return without_elements(default_mask, t.abs().flatten().topk(count, largest=False).indices)
