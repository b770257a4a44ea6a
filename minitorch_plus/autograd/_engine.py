"""The running backward pass, as hooks see it."""

from __future__ import annotations

from collections.abc import Callable

from .._core import state


class Engine:
    """``Variable._execution_engine``, by which programs do work after a whole backward pass."""

    @staticmethod
    def queue_callback(callback: Callable[[], object]) -> None:
        """Calls ``callback()`` once the backward pass that is running has finished."""
        if state.backward_pass is None:
            raise RuntimeError("Final callbacks can only be installed during backward pass")
        state.backward_pass.when_finished.append(callback)
