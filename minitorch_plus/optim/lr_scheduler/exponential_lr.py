"""Steady decay."""

from __future__ import annotations

from ..optimizer import Optimizer
from ._groups import Rate
from .lr_scheduler import LRScheduler


class ExponentialLR(LRScheduler):
    """Multiplies the rate by ``gamma`` in every epoch.

    Args:
        optimizer: Whose rates to set.
        gamma: The factor.
        last_epoch: The last epoch done; -1 starts afresh.

    Example:
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
        >>> seen = []
        >>> for epoch in range(3):
        ...     seen.append(round(scheduler.get_last_lr()[0], 3))
        ...     optimizer.step()
        ...     scheduler.step()
        >>> seen
        [1.0, 0.5, 0.25]
    """

    def __init__(self, optimizer: Optimizer, gamma: float, last_epoch: int = -1) -> None:
        self.gamma = gamma
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        return self._scaled(1 if self._is_initial else self.gamma)

    def _get_closed_form_lr(self) -> list[Rate]:
        return [lr * self.gamma**self.last_epoch for lr in self.base_lrs]
