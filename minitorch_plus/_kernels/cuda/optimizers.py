"""The step of one parameter by itself. An optimizer's loop uses a ``StepQueue`` instead."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array
from .step_queue import StepQueue


def apply_rule(
    param: Array, rule: Callable[..., None], others: Sequence[Any], settings: Sequence[Any]
) -> Any:
    queue = StepQueue()
    if not queue.add(rule, (param, *others), settings):
        return NotImplemented
    queue.flush()
    return None
