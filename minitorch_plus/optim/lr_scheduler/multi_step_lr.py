"""Decay at given epochs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ..optimizer import Optimizer
from ._groups import Rate
from .lr_scheduler import LRScheduler


class MultiStepLR(LRScheduler):
    """Multiplies the rate by ``gamma`` at each milestone.

    Args:
        optimizer: Whose rates to set.
        milestones: The epochs of the decays. One that is listed twice counts twice.
        gamma: The factor of each decay.
        last_epoch: The last epoch done; -1 starts afresh.

    Example:
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = torch.optim.lr_scheduler.MultiStepLR(optimizer, [1, 3])
        >>> seen = []
        >>> for epoch in range(4):
        ...     seen.append(round(scheduler.get_last_lr()[0], 3))
        ...     optimizer.step()
        ...     scheduler.step()
        >>> seen
        [1.0, 0.1, 0.1, 0.01]
    """

    def __init__(
        self,
        optimizer: Optimizer,
        milestones: Iterable[int],
        gamma: float = 0.1,
        last_epoch: int = -1,
    ) -> None:
        self.milestones = Counter(milestones)
        self.gamma = gamma
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        return self._scaled(self.gamma ** self.milestones.get(self.last_epoch, 0))

    def _get_closed_form_lr(self) -> list[Rate]:
        passed = sum(count for epoch, count in self.milestones.items() if epoch <= self.last_epoch)
        return [lr * self.gamma**passed for lr in self.base_lrs]
