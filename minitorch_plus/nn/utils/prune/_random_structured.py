"""Pruning of random channels."""

from __future__ import annotations

from ...._ops.exports import rand
from ...._tensor import Tensor
from ._base_pruning_method import BasePruningMethod
from ._choosing import checked_amount, count_to_prune, other_dims, with_channels


class RandomStructured(BasePruningMethod):
    """Prunes an ``amount`` of the channels along ``dim``, chosen at random."""

    PRUNING_TYPE = "structured"

    def __init__(self, amount: float, dim: int = -1) -> None:
        self.amount, self.dim = checked_amount(amount), dim

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        other_dims(t, self.dim)
        channels = t.shape[self.dim]
        count = count_to_prune(self.amount, channels)
        if not count:
            return default_mask.clone()
        return with_channels(default_mask, self.dim, rand(channels).topk(channels - count).indices)
