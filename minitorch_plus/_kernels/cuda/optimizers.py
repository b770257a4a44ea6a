"""The step of one parameter by itself. An optimizer's loop uses a ``StepQueue`` instead."""

from __future__ import annotations

from functools import partial
from typing import Any

from .step_queue import StepQueue


def _step(rule: str, buffers: int, *args: Any) -> Any:
    queue = StepQueue()
    if not queue.add(rule, args[: 2 + buffers], args[2 + buffers :]):
        return NotImplemented
    queue.flush()
    return None


sgd_step = partial(_step, "sgd_step", 1)
adam_step = partial(_step, "adam_step", 3)
rmsprop_step = partial(_step, "rmsprop_step", 3)
adagrad_step = partial(_step, "adagrad_step", 1)
adadelta_step = partial(_step, "adadelta_step", 2)
