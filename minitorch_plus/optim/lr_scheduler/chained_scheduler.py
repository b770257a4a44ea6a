"""Several schedules at once."""

from __future__ import annotations

from collections.abc import Sequence

from ..optimizer import Optimizer
from ._composite import Composite
from ._groups import rates
from .lr_scheduler import LRScheduler


class ChainedScheduler(Composite):
    """Steps each of several schedulers in every epoch, so that their factors multiply.

    Args:
        schedulers: All on one optimizer.
        optimizer: That optimizer; by default, the first scheduler's.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import ChainedScheduler, ExponentialLR, StepLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> steady, sudden = ExponentialLR(optimizer, 0.98), StepLR(optimizer, 25, 0.5)
        >>> scheduler = ChainedScheduler([steady, sudden])
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [1.0, 0.817, 0.668, 0.273, 0.223]
    """

    def __init__(
        self, schedulers: Sequence[LRScheduler], optimizer: Optimizer | None = None
    ) -> None:
        super().__init__(schedulers, optimizer)
        self._last_lr = rates(self.optimizer)

    def step(self) -> None:  # type: ignore[override]
        """Moves each scheduler on to the next epoch."""
        for scheduler in self._schedulers:
            scheduler.step()
        self._last_lr = rates(self.optimizer)

    def _rewind(self) -> None:
        for scheduler in self._schedulers:
            scheduler._rewind()

    def _initial_step(self) -> None:
        for scheduler in self._schedulers:
            scheduler._initial_step()
        self._last_lr = rates(self.optimizer)

    def _take_over(self) -> None:
        self._schedulers[0]._take_over()
        for scheduler in self._schedulers[1:]:
            scheduler._initial_step()
        self._last_lr = rates(self.optimizer)
