"""The base of every scheduler."""

from __future__ import annotations

import warnings
from typing import Any

from ..optimizer import Optimizer
from ._groups import Rate, check_optimizer, rates, set_rate, snapshot


class LRScheduler:
    """Sets the learning rate of each parameter group. A subclass defines ``get_lr``.

    Making a scheduler sets the rates of epoch 0. Call ``step`` after the optimizer's. An "epoch"
    is whatever lies between two calls, so it may as well be a batch.

    Args:
        optimizer: Whose rates to set.
        last_epoch: The last epoch done, when resuming without a state dict; -1 starts afresh.

    Attributes:
        base_lrs: The rate that each group had at the start.
        last_epoch: The epoch whose rates are now set.

    Example:
        >>> class Harmonic(torch.optim.lr_scheduler.LRScheduler):
        ...     def get_lr(self):
        ...         return [lr / (1 + self.last_epoch) for lr in self.base_lrs]
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = Harmonic(optimizer)
        >>> optimizer.step()
        >>> scheduler.step()
        >>> scheduler.get_last_lr()
        [0.5]
    """

    _is_initial = False  # whether the step under way is the constructor's
    _get_lr_called_within_step = False

    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        check_optimizer(optimizer)
        self.optimizer = optimizer
        for index, group in enumerate(optimizer.param_groups):
            if last_epoch == -1:
                group.setdefault("initial_lr", snapshot(group["lr"]))
            elif "initial_lr" not in group:
                raise KeyError(
                    f"param 'initial_lr' is not specified in param_groups[{index}], so there is "
                    f"nothing to resume at last_epoch={last_epoch}; load the optimizer first"
                )
        self.base_lrs = rates(optimizer, "initial_lr")
        self.last_epoch = last_epoch
        self._initial_step()

    def get_lr(self) -> list[Rate]:
        """Computes the rates of ``last_epoch``. To read the rates, use ``get_last_lr``."""
        raise NotImplementedError(f"{type(self).__name__} does not define get_lr()")

    def get_last_lr(self) -> list[Rate]:
        """The rate that this scheduler last set for each group."""
        return self._last_lr

    def step(self, epoch: int | None = None) -> None:
        """Moves on to the next epoch, or jumps to ``epoch``, which is deprecated."""
        if self._step_count == 1 and not self.optimizer._opt_called and self.last_epoch == 0:
            warnings.warn(
                "Detected call of `lr_scheduler.step()` before `optimizer.step()`, which skips "
                "the first rate of the schedule; call them in the opposite order",
                stacklevel=2,
            )
        self._step_count += 1
        if epoch is not None:
            warnings.warn(
                "The epoch parameter in `scheduler.step()` is deprecated; call it with none",
                stacklevel=2,
            )
        self._update_lr(epoch)

    def state_dict(self) -> dict[str, Any]:
        """Everything that the scheduler knows, but for its optimizer."""
        return {key: value for key, value in vars(self).items() if key != "optimizer"}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resumes from a ``state_dict``. The rates themselves come with the optimizer's."""
        vars(self).update(state_dict)

    def _initial_step(self) -> None:
        self._step_count = 0
        self._is_initial = True
        try:
            self.step()
        finally:
            self._is_initial = False

    def _rewind(self) -> None:
        """Takes back the constructor's step, for a ``SequentialLR`` that will make it later."""
        self.last_epoch -= 1

    def _take_over(self) -> None:
        """Starts at epoch 0, whatever rates an earlier schedule has left."""
        self._update_lr(0)

    def _update_lr(self, epoch: int | None = None) -> None:
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        self._get_lr_called_within_step = True
        try:
            new_rates = self.get_lr() if epoch is None else self._get_closed_form_lr()
        finally:
            self._get_lr_called_within_step = False
        # A group that was added after the scheduler may have no rate here, and keeps its own.
        for group, rate in zip(self.optimizer.param_groups, new_rates, strict=False):
            set_rate(group, rate)
        self._last_lr = rates(self.optimizer)

    def _get_closed_form_lr(self) -> list[Rate]:
        """The rates after a jump. A schedule that builds on the current rates overrides it."""
        return self.get_lr()

    def _scaled(self, factor: float) -> list[Rate]:
        """The current rates times a factor, which lets several schedulers compound."""
        if not self._get_lr_called_within_step:
            warnings.warn("To read the learning rate, use `get_last_lr()`", stacklevel=3)
        return [group["lr"] * factor for group in self.optimizer.param_groups]
