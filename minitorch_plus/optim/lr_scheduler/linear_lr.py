"""A straight ramp."""

from __future__ import annotations

from ..optimizer import Optimizer
from ._curves import linear
from ._groups import Rate
from .lr_scheduler import LRScheduler


class LinearLR(LRScheduler):
    r"""Scales the rate by a factor that moves in a straight line, as for a warm-up.

    .. math::

        \eta_t = \eta_0 \left(a + (b - a) \min(t / T, 1)\right)

    Args:
        start_factor: The factor :math:`a` in epoch 0; above 0, and at most 1.
        end_factor: The factor :math:`b` after the ramp; between 0 and 1.
        total_iters: The length :math:`T` of the ramp.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import LinearLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = LinearLR(optimizer, start_factor=0.1, total_iters=30)
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [0.1, 0.4, 0.7, 1.0, 1.0]
    """

    def __init__(
        self,
        optimizer: Optimizer,
        start_factor: float = 1.0 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
        last_epoch: int = -1,
    ) -> None:
        if not 0 < start_factor <= 1:
            raise ValueError(
                f"Starting multiplicative factor must be in (0, 1], not {start_factor}"
            )
        if not 0 <= end_factor <= 1:
            raise ValueError(f"Ending multiplicative factor must be in [0, 1], not {end_factor}")
        self.start_factor = start_factor
        self.end_factor = end_factor
        self.total_iters = total_iters
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        epoch = self.last_epoch
        if epoch == 0:
            return self._scaled(self.start_factor)
        if self._is_initial or epoch > self.total_iters:
            return self._scaled(1)
        return self._scaled(self._factor(epoch) / self._factor(epoch - 1))

    def _get_closed_form_lr(self) -> list[Rate]:
        return [lr * self._factor(self.last_epoch) for lr in self.base_lrs]

    def _factor(self, epoch: int) -> Rate:
        share = epoch / self.total_iters if epoch < self.total_iters else 1
        return linear(self.start_factor, self.end_factor, share)
