"""The fused update rules, on tensors: ``rule(param, grad, buffers, *settings)``.

The buffers and settings of each are those of its kernel, in the same order.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..._core import state
from ..._kernels.cuda.step_queue import StepQueue
from ..._kernels.reference import optimizers as kernels
from .fused_step import fused_step

sgd_step = partial(fused_step, kernels.sgd_step)
adam_step = partial(fused_step, kernels.adam_step)
rmsprop_step = partial(fused_step, kernels.rmsprop_step)
adagrad_step = partial(fused_step, kernels.adagrad_step)
adadelta_step = partial(fused_step, kernels.adadelta_step)


def stepping_together(update_all: Callable[[], None]) -> None:
    """Runs a loop over parameters so that their fused steps on a GPU share a few launches."""
    outer, state.step_queue = state.step_queue, StepQueue()
    try:
        update_all()
    finally:
        queue, state.step_queue = state.step_queue, outer
        queue.flush()


def finish_steps() -> None:
    """Launches the steps that wait for others, so that their results can be read."""
    if state.step_queue is not None:
        state.step_queue.flush()
