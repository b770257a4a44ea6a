"""The schedule for the epochs of averaging."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..lr_scheduler import LRScheduler
from ..lr_scheduler._curves import curve_named, linear
from ..lr_scheduler._groups import Rate, check_optimizer, per_group, rates
from ..optimizer import Optimizer


class SWALR(LRScheduler):
    """Takes the rate from wherever it is to ``swa_lr``, and holds it there.

    Args:
        swa_lr: The final rate, or a list with one for each group.
        anneal_epochs: How long the change takes.
        anneal_strategy: Its shape: ``"cos"`` or ``"linear"``.

    Example:
        >>> from minitorch_plus.optim.swa_utils import SWALR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = SWALR(optimizer, swa_lr=0.2, anneal_epochs=30)
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [1.0, 0.8, 0.4, 0.2, 0.2]
    """

    def __init__(
        self,
        optimizer: Optimizer,
        swa_lr: float | Sequence[float],
        anneal_epochs: int = 10,
        anneal_strategy: str = "cos",
        last_epoch: int = -1,
    ) -> None:
        check_optimizer(optimizer)
        curve_named(anneal_strategy)
        if not isinstance(anneal_epochs, int) or anneal_epochs < 0:
            raise ValueError(f"anneal_epochs must be an int of at least 0, not {anneal_epochs!r}")
        for group, rate in zip(
            optimizer.param_groups, per_group(optimizer, "swa_lr", swa_lr), strict=True
        ):
            group["swa_lr"] = rate
        self._anneal_strategy = anneal_strategy
        self.anneal_epochs = anneal_epochs
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        step = self._step_count - 1
        before = self._gap(step - 1)
        kept = self._gap(step) / before if before else 0
        ends = zip(rates(self.optimizer, "swa_lr"), self._scaled(1), strict=True)
        return [linear(final, current, kept) for final, current in ends]

    def _gap(self, step: int) -> Rate:
        """The share of the way that is still to go."""
        share = 1 if max(step, 0) >= self.anneal_epochs else max(step, 0) / self.anneal_epochs
        return 1 - self._curve()(share)

    def _curve(self) -> Callable[[float], float]:
        return self._cosine_anneal if self._anneal_strategy == "cos" else self._linear_anneal

    # PyTorch's pickles hold these by name.

    @staticmethod
    def _cosine_anneal(share: float) -> float:
        return float(1 - curve_named("cos")(1, 0, share))

    @staticmethod
    def _linear_anneal(share: float) -> float:
        return share

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "anneal_func": self._curve()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        linear = vars(self).pop("anneal_func", None) is self._linear_anneal
        vars(self).setdefault("_anneal_strategy", "linear" if linear else "cos")
