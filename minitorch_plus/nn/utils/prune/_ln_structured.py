"""Pruning of channels by their norms."""

from __future__ import annotations

from ...._tensor import Tensor
from ._base_pruning_method import BasePruningMethod
from ._choosing import checked_amount, count_to_prune, other_dims, with_channels


class LnStructured(BasePruningMethod):
    """Prunes the ``amount`` of channels along ``dim`` whose norms of order ``n`` are least."""

    PRUNING_TYPE = "structured"

    def __init__(self, amount: float, n: float | str, dim: int = -1) -> None:
        self.amount, self.n, self.dim = checked_amount(amount), n, dim

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        norms = t.norm(self.n, other_dims(t, self.dim))
        kept = len(norms) - count_to_prune(self.amount, len(norms))
        return with_channels(default_mask, self.dim, norms.topk(kept).indices)
