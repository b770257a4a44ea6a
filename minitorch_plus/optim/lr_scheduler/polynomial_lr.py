"""Decay to zero along a power."""

from __future__ import annotations

from ..optimizer import Optimizer
from ._groups import Rate
from .lr_scheduler import LRScheduler


class PolynomialLR(LRScheduler):
    """Scales the rate by ``(1 - epoch / total_iters) ** power``, until that is zero.

    Args:
        total_iters: The epoch in which the rate reaches zero.
        power: 1 gives a straight line.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import PolynomialLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = PolynomialLR(optimizer, total_iters=40, power=3)
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [1.0, 0.422, 0.125, 0.016, 0.0]
    """

    def __init__(
        self, optimizer: Optimizer, total_iters: int = 5, power: float = 1.0, last_epoch: int = -1
    ) -> None:
        self.total_iters = total_iters
        self.power = power
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        epoch = self.last_epoch
        if self._is_initial or epoch > self.total_iters:
            return self._scaled(1)
        return self._scaled((self._left(epoch) / self._left(epoch - 1)) ** self.power)

    def _get_closed_form_lr(self) -> list[Rate]:
        return [lr * self._left(self.last_epoch) ** self.power for lr in self.base_lrs]

    def _left(self, epoch: int) -> float:
        return 1 - min(epoch, self.total_iters) / self.total_iters
