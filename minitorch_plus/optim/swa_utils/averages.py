"""Rules for adding one more model to an average."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from ..._tensor import Tensor
from ...autograd.grad_mode import no_grad

Average: TypeAlias = Callable[[Tensor, Tensor, Tensor], Tensor]
AverageInPlace: TypeAlias = Callable[[Sequence[Tensor], Sequence[Tensor], Tensor], None]


def get_swa_avg_fn() -> Average:
    """``f(average, new, count)``: the mean of ``count`` earlier values and the new one."""
    return partial(_average, None)


def get_ema_avg_fn(decay: float = 0.999) -> Average:
    """``f(average, new, count)``: ``decay * average + (1 - decay) * new``."""
    return partial(_average, _checked(decay))


def get_swa_multi_avg_fn() -> AverageInPlace:
    """``get_swa_avg_fn`` for two lists of tensors, of which it overwrites the first."""
    return partial(_average_in_place, None)


def get_ema_multi_avg_fn(decay: float = 0.999) -> AverageInPlace:
    """``get_ema_avg_fn`` for two lists of tensors, of which it overwrites the first."""
    return partial(_average_in_place, _checked(decay))


def _checked(decay: float) -> float:
    if not 0 <= decay <= 1:
        raise ValueError(f"Invalid decay value {decay}; it must be in [0, 1]")
    return decay


@no_grad()
def _average(decay: float | None, average: Tensor, new: Tensor, count: Tensor) -> Tensor:
    if decay is None:
        return average + (new - average) / (int(count) + 1)
    return decay * average + (1 - decay) * new


@no_grad()
def _average_in_place(
    decay: float | None, averages: Sequence[Tensor], news: Sequence[Tensor], count: Tensor
) -> None:
    weight = 1 / (int(count) + 1) if decay is None else 1 - decay
    for average, new in zip(averages, news, strict=True):
        if average.is_floating_point() or average.is_complex():
            average.lerp_(new, weight)
        else:
            average.copy_(_average(decay, average, new, count))
