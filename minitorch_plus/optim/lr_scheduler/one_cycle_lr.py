"""One rise and one long fall."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ..optimizer import Optimizer
from ._curves import curve_named
from ._groups import Rate, check_optimizer, momentum_is_beta1, per_group, set_momentums
from .lr_scheduler import LRScheduler


class OneCycleLR(LRScheduler):
    """Raises the rate to a peak, then lowers it far below its start. Step it after each batch.

    Each rate and momentum may be a list, with a value for each group.

    Args:
        max_lr: The peak.
        total_steps: The length of the schedule; stepping past it is an error.
        epochs: With ``steps_per_epoch``, another way to give the length.
        steps_per_epoch: The batches in an epoch.
        pct_start: The share of the steps that the rise takes.
        anneal_strategy: The shape of each phase: ``"cos"`` or ``"linear"``.
        cycle_momentum: Whether the momentum, or Adam's first beta, moves opposite to the rate.
        base_momentum: The momentum when the rate is highest.
        max_momentum: The momentum when the rate is lowest.
        div_factor: The peak over the first rate.
        final_div_factor: The first rate over the last.
        three_phase: Whether the fall first mirrors the rise, and only then goes on down.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import OneCycleLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = OneCycleLR(optimizer, max_lr=1.0, total_steps=50)
        >>> rates = []
        >>> for step in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [0.04, 0.819, 0.929, 0.567, 0.154]
    """

    # Before PyTorch 2.3, a state dict held one of these by name.
    _annealing_cos = staticmethod(curve_named("cos"))
    _annealing_linear = staticmethod(curve_named("linear"))

    def __init__(
        self,
        optimizer: Optimizer,
        max_lr: float | Sequence[float],
        total_steps: int | None = None,
        epochs: int | None = None,
        steps_per_epoch: int | None = None,
        pct_start: float = 0.3,
        anneal_strategy: str = "cos",
        cycle_momentum: bool = True,
        base_momentum: float | Sequence[float] = 0.85,
        max_momentum: float | Sequence[float] = 0.95,
        div_factor: float = 25.0,
        final_div_factor: float = 1e4,
        three_phase: bool = False,
        last_epoch: int = -1,
    ) -> None:
        check_optimizer(optimizer)
        self.total_steps = _length(total_steps, epochs, steps_per_epoch)
        if not isinstance(pct_start, float) or not 0 <= pct_start <= 1:
            raise ValueError(f"Expected float between 0 and 1 pct_start, but got {pct_start!r}")
        self._schedule_phases = _phases(self.total_steps, pct_start, three_phase)
        curve_named(anneal_strategy)
        self._anneal_func_type = anneal_strategy
        self.cycle_momentum = cycle_momentum
        peaks = per_group(optimizer, "max_lr", max_lr)
        if cycle_momentum:
            self.use_beta1 = momentum_is_beta1(optimizer)
            highs = per_group(optimizer, "max_momentum", max_momentum)
            lows = per_group(optimizer, "base_momentum", base_momentum)
        for index, group in enumerate(optimizer.param_groups if last_epoch == -1 else ()):
            first = peaks[index] / div_factor
            group.update(initial_lr=first, max_lr=peaks[index], min_lr=first / final_div_factor)
            if cycle_momentum:
                group.update(max_momentum=highs[index], base_momentum=lows[index])
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        """Computes the rates of this step, and sets its momenta."""
        step, start = self.last_epoch, 0
        if step > self.total_steps:
            raise ValueError(f"Tried to step {step} times, but total_steps is {self.total_steps}")
        for phase in self._schedule_phases:
            if step <= phase["end_step"] or phase is self._schedule_phases[-1]:
                break
            start = phase["end_step"]
        share = (step - start) / (phase["end_step"] - start) if phase["end_step"] != start else 1
        curve = curve_named(self._anneal_func_type)

        def values(of: str) -> list[Rate]:
            first, last = phase[f"start_{of}"], phase[f"end_{of}"]
            return [
                curve(group[first], group[last], share) for group in self.optimizer.param_groups
            ]

        if self.cycle_momentum:
            set_momentums(self.optimizer, values("momentum"), self.use_beta1)
        return values("lr")


def _length(total_steps: int | None, epochs: int | None, steps_per_epoch: int | None) -> int:
    given = {"total_steps": total_steps}
    if total_steps is None:
        if epochs is None or steps_per_epoch is None:
            raise ValueError("You must define either total_steps OR (epochs AND steps_per_epoch)")
        given = {"epochs": epochs, "steps_per_epoch": steps_per_epoch}
    length = 1
    for name, value in given.items():
        if not isinstance(value, int) or value <= 0:
            raise ValueError(f"Expected positive integer {name}, but got {value!r}")
        length *= value
    return length


def _phases(steps: int, rise: float, three: bool) -> list[dict[str, Any]]:
    """Each phase's last step, and the keys of a group that hold its first and last values."""
    corners: list[tuple[float, str, str]] = [
        (0, "initial_lr", "max_momentum"),
        (rise * steps - 1, "max_lr", "base_momentum"),
        (steps - 1, "min_lr", "max_momentum"),
    ]
    if three:
        corners.insert(2, (2 * rise * steps - 2, "initial_lr", "max_momentum"))
    return [
        {
            "end_step": b[0],
            "start_lr": a[1],
            "end_lr": b[1],
            "start_momentum": a[2],
            "end_momentum": b[2],
        }
        for a, b in pairwise(corners)
    ]
