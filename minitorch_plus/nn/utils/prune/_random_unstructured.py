"""Pruning of random elements."""

from __future__ import annotations

from ...._ops.exports import rand_like
from ...._tensor import Tensor
from ._base_pruning_method import BasePruningMethod
from ._choosing import checked_amount, count_to_prune, without_elements


class RandomUnstructured(BasePruningMethod):
    """Prunes an ``amount`` of elements, chosen at random."""

    PRUNING_TYPE = "unstructured"

    def __init__(self, amount: float) -> None:
        self.amount = checked_amount(amount)

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        count = count_to_prune(self.amount, t.numel())
        if not count:
            return default_mask.clone()
        return without_elements(default_mask, rand_like(t).flatten().topk(count).indices)
