"""Scales or clamps many tensors in place. On a GPU they share a few launches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..._dispatch import Kernel, Tensor, Write, bind, is_tensor
from ..._kernels.cuda.step_queue import StepQueue
from ..._kernels.ir import Changing
from ..._kernels.reference.optimizers import apply_rule
from .grouping import grouped


class UpdateAll(Write):
    """Runs ``rule(x, number)`` for each array. The number, which may be a 0-d one, comes last."""

    rule: Kernel
    count: int
    writes = property(lambda self: range(self.count))
    differentiable = widens = False

    def name(self) -> str:
        return self.rule.__name__

    def forward(self, *given: Any) -> None:
        (*arrays, number), queue = given, StepQueue()
        others, settings = ([], [number]) if isinstance(number, float) else ([number], [])
        for x in arrays:
            if not queue.add(self.rule, (x, *others), settings):
                queue.flush()
                apply_rule(x, self.rule, others, settings)
        queue.flush()


def scale_(x: Array, factor: Changing) -> None:
    x *= factor


def clamp_(x: Array, limit: float) -> None:
    x[...] = np.minimum(np.maximum(x, -limit), limit)


def _update_all(
    rule: Kernel, tensors: Sequence[Tensor], number: Any, alone: Callable[..., Any]
) -> None:
    groups, rest = grouped(tensors, lambda x: x.is_cuda)
    for group in groups:
        near = number.to(group[0].device) if is_tensor(number) else number
        bind(UpdateAll(rule, len(group)), *group, near)
    for x in rest:
        alone(x)


def scale_all(tensors: Sequence[Tensor], factor: Tensor | float) -> None:
    """Multiplies each by a number, outside grad mode."""
    _update_all(scale_, tensors, factor, lambda x: x.mul_(_beside(x, factor)))


def clamp_all(tensors: Sequence[Tensor], limit: float) -> None:
    """Clamps each to within a distance of zero, outside grad mode."""
    _update_all(clamp_, tensors, limit, lambda x: x.clamp_(-limit, limit))


def _beside(x: Tensor, number: Any) -> Any:
    return number.to(x.device) if is_tensor(number) and number.is_cuda else number
