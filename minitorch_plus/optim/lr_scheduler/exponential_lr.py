"""Steady decay."""

from __future__ import annotations

from ..optimizer import Optimizer
from ._groups import Rate
from .lr_scheduler import LRScheduler


class ExponentialLR(LRScheduler):
    r"""Multiplies the rate by ``gamma`` in every epoch.

    .. math::

        \eta_t = \eta_0 \, \gamma^t

    Args:
        gamma: The factor.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import ExponentialLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = ExponentialLR(optimizer, gamma=0.9)
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [1.0, 0.349, 0.122, 0.042, 0.015]
    """

    def __init__(self, optimizer: Optimizer, gamma: float, last_epoch: int = -1) -> None:
        self.gamma = gamma
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        return self._scaled(1 if self._is_initial else self.gamma)

    def _get_closed_form_lr(self) -> list[Rate]:
        return [lr * self.gamma**self.last_epoch for lr in self.base_lrs]
