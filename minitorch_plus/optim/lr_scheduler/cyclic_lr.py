"""A rate that rises and falls."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..optimizer import Optimizer
from ._callables import restore, state_of
from ._curves import linear
from ._groups import Rate, check_optimizer, momentum_is_beta1, per_group, set_momentums, set_rate
from .lr_scheduler import LRScheduler


class CyclicLR(LRScheduler):
    """Moves the rate up and down in straight lines. Step it after each batch.

    Each rate and momentum may be a list, with a value for each group.

    The rate is ``base_lr + (max_lr - base_lr) * height * scale``, where ``height`` goes from 0 to 1
    and back in each cycle.

    Args:
        base_lr: The lowest rate.
        max_lr: The peak, before it is scaled.
        step_size_up: The steps of a rise.
        step_size_down: The steps of a fall; by default, as many.
        mode: How peaks are scaled: not at all (``"triangular"``), by half in each cycle
            (``"triangular2"``), or by ``gamma ** step`` (``"exp_range"``).
        gamma: The base for ``"exp_range"``.
        scale_fn: Gives the scale, in place of ``mode``.
        scale_mode: Whether ``scale_fn`` takes the ``"cycle"``, from 1, or the ``"iterations"``.
        cycle_momentum: Whether the momentum, or Adam's first beta, moves opposite to the rate.
        base_momentum: The momentum when the rate is highest.
        max_momentum: The momentum when the rate is lowest.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import CyclicLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = CyclicLR(optimizer, 0.1, 0.9, step_size_up=10, mode="triangular2")
        >>> rates = []
        >>> for step in range(60):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [0.1, 0.9, 0.1, 0.5, 0.1, 0.3]
    """

    def __init__(
        self,
        optimizer: Optimizer,
        base_lr: float | Sequence[float],
        max_lr: float | Sequence[float],
        step_size_up: int = 2000,
        step_size_down: int | None = None,
        mode: str = "triangular",
        gamma: float = 1.0,
        scale_fn: Callable[[float], float] | None = None,
        scale_mode: str = "cycle",
        cycle_momentum: bool = True,
        base_momentum: float | Sequence[float] = 0.8,
        max_momentum: float | Sequence[float] = 0.9,
        last_epoch: int = -1,
    ) -> None:
        check_optimizer(optimizer)
        if scale_fn is None and mode not in ("triangular", "triangular2", "exp_range"):
            raise ValueError(f"mode is invalid and scale_fn is None: {mode!r}")
        base_lrs = per_group(optimizer, "base_lr", base_lr)
        self.max_lrs = per_group(optimizer, "max_lr", max_lr)
        self.total_size = float(
            step_size_up + (step_size_up if step_size_down is None else step_size_down)
        )
        self.step_ratio = step_size_up / self.total_size
        self.mode = mode
        self.gamma = gamma
        self._scale_fn_custom = scale_fn
        if scale_fn is None:
            scale_mode = "iterations" if mode == "exp_range" else "cycle"
        self.scale_mode = scale_mode
        self.cycle_momentum = cycle_momentum
        if cycle_momentum:
            self.use_beta1 = momentum_is_beta1(optimizer)
            self.base_momentums = per_group(optimizer, "base_momentum", base_momentum)
            self.max_momentums = per_group(optimizer, "max_momentum", max_momentum)
        for index, group in enumerate(optimizer.param_groups if last_epoch == -1 else ()):
            set_rate(group, base_lrs[index])
            if cycle_momentum:
                group["max_momentum"] = self.max_momentums[index]
                group["base_momentum"] = self.base_momentums[index]
        super().__init__(optimizer, last_epoch)
        self.base_lrs = base_lrs

    def scale_fn(self, x: float) -> float:
        """The scale of the peak at a cycle or step, according to ``scale_mode``."""
        return (self._scale_fn_custom or self._rule())(x)

    def _rule(self) -> Callable[[float], float]:
        if self.mode == "exp_range":
            return partial(self._exp_range_scale_fn, self.gamma)
        halves = self.mode == "triangular2"
        return self._triangular2_scale_fn if halves else self._triangular_scale_fn

    # PyTorch's pickles hold these by name.

    @staticmethod
    def _triangular_scale_fn(x: float) -> float:
        return 1.0

    @staticmethod
    def _triangular2_scale_fn(x: float) -> float:
        return math.pow(0.5, x - 1)

    @staticmethod
    def _exp_range_scale_fn(gamma: float, x: float) -> float:
        return math.pow(gamma, x)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_scale_fn_ref": self._rule()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        vars(self).pop("_scale_fn_ref", None)

    def get_lr(self) -> list[Rate]:
        """Computes the rates of this step, and sets its momenta."""
        done, share = divmod(self.last_epoch, self.total_size)
        share, peak = share / self.total_size, self.step_ratio
        height = share / peak if share < peak else (1 - share) / (1 - peak)
        height *= self.scale_fn(int(done) + 1 if self.scale_mode == "cycle" else self.last_epoch)
        if self.cycle_momentum:
            ends = zip(self.max_momentums, self.base_momentums, strict=True)
            set_momentums(self.optimizer, [linear(a, b, height) for a, b in ends], self.use_beta1)
        return [linear(a, b, height) for a, b in zip(self.base_lrs, self.max_lrs, strict=True)]

    def state_dict(self) -> dict[str, Any]:
        """The scheduler's state. A function is left out, but a callable object's fields are in."""
        return super().state_dict() | {"_scale_fn_custom": state_of(self._scale_fn_custom)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resumes from a ``state_dict``, with the ``scale_fn`` that this scheduler was given."""
        restore(self._scale_fn_custom, state_dict.get("_scale_fn_custom"))
        super().load_state_dict(state_dict | {"_scale_fn_custom": self._scale_fn_custom})
