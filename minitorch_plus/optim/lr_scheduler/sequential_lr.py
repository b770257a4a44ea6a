"""One schedule after another."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from ..optimizer import Optimizer
from ._composite import Composite
from ._groups import set_rate
from .lr_scheduler import LRScheduler


class SequentialLR(Composite):
    """Hands over from one scheduler to the next at each milestone.

    Args:
        schedulers: In order. Each starts from its own epoch 0.
        milestones: The epoch in which each but the first takes over.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import CosineAnnealingLR, LinearLR, SequentialLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> warm_up = LinearLR(optimizer, start_factor=0.1, total_iters=10)
        >>> decay = CosineAnnealingLR(optimizer, T_max=40)
        >>> scheduler = SequentialLR(optimizer, [warm_up, decay], milestones=[10])
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [0.1, 1.0, 0.854, 0.5, 0.146]
    """

    def __init__(
        self,
        optimizer: Optimizer,
        schedulers: Sequence[LRScheduler],
        milestones: Sequence[int],
        last_epoch: int = -1,
    ) -> None:
        super().__init__(schedulers, optimizer)
        if len(milestones) != len(schedulers) - 1:
            raise ValueError(
                "SequentialLR expects one more scheduler than milestones, "
                f"but got {len(schedulers)} and {len(milestones)}"
            )
        self._milestones = list(milestones)
        self.last_epoch = last_epoch
        # Each scheduler has made its first step already, and only the first one's should stand.
        for group in optimizer.param_groups:
            set_rate(group, group["initial_lr"])
        for scheduler in schedulers:
            scheduler._rewind()
        self._initial_step()

    def step(self) -> None:  # type: ignore[override]
        """Moves on to the next epoch."""
        self.last_epoch += 1
        index = bisect_right(self._milestones, self.last_epoch)
        scheduler = self._schedulers[index]
        if index and self._milestones[index - 1] == self.last_epoch:
            scheduler._take_over()
        else:
            scheduler.step()
        self._last_lr = scheduler.get_last_lr()

    def _rewind(self) -> None:
        super()._rewind()
        self._schedulers[0]._rewind()

    def _initial_step(self) -> None:
        self.last_epoch += 1
        self._schedulers[0]._initial_step()
        self._last_lr = self._schedulers[0].get_last_lr()

    def _take_over(self) -> None:
        self.last_epoch = 0
        self._schedulers[0]._take_over()
        self._last_lr = self._schedulers[0].get_last_lr()
