"""Decay at given epochs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ..optimizer import Optimizer
from ._groups import Rate
from .lr_scheduler import LRScheduler


class MultiStepLR(LRScheduler):
    r"""Multiplies the rate by ``gamma`` at each milestone.

    After :math:`n` milestones, :math:`\eta_t = \eta_0 \, \gamma^n`.

    Args:
        milestones: The epochs of the decays. One that is listed twice counts twice.
        gamma: The factor of each decay.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import MultiStepLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = MultiStepLR(optimizer, milestones=[20, 40], gamma=0.2)
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [1.0, 1.0, 0.2, 0.2, 0.04]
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
