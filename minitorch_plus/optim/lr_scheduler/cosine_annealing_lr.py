"""Decay along a cosine."""

from __future__ import annotations

from ..optimizer import Optimizer
from ._curves import cosine
from ._groups import Rate
from .lr_scheduler import LRScheduler


class CosineAnnealingLR(LRScheduler):
    r"""Lowers the rate along half a cosine wave, and raises it again if stepped further.

    .. math::

        \eta_t = \eta_{min} + (\eta_0 - \eta_{min}) \, \frac{1 + \cos(\pi t / T_{max})}{2}

    Args:
        T_max: The epoch of the lowest rate.
        eta_min: The lowest rate.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import CosineAnnealingLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = CosineAnnealingLR(optimizer, T_max=50)
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [1.0, 0.905, 0.655, 0.345, 0.095]
    """

    def __init__(
        self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0, last_epoch: int = -1
    ) -> None:
        self.T_max = T_max
        self.eta_min = eta_min
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        current, floor, epoch = self._scaled(1), self.eta_min, self.last_epoch
        if self._is_initial:
            return current
        now, before = self._height(epoch), self._height(epoch - 1)
        if (epoch - 1 - self.T_max) % (
            2 * self.T_max
        ) == 0:  # at the bottom, nothing is left to scale
            pairs = zip(current, self.base_lrs, strict=True)
            return [lr + (base - floor) * now for lr, base in pairs]
        return [floor + (lr - floor) * (now / before) for lr in current]

    def _get_closed_form_lr(self) -> list[Rate]:
        return [cosine(lr, self.eta_min, self.last_epoch / self.T_max) for lr in self.base_lrs]

    def _height(self, epoch: int) -> Rate:
        return cosine(1, 0, epoch / self.T_max)
