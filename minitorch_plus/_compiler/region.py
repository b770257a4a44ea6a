"""The span of time in which a thread's ops are compiled."""

from __future__ import annotations

import os
from typing import Any

from .._core import state
from .._dispatch.deferring import recorders, regions, settle_all
from .._kernels.dispatch import why_untuned
from .._kernels.pending import catch_up, run_ahead

# Recorders that are not open, with all that they have learnt. Most programs only ever have one.
idle: list[Any] = []


class Region:
    """A context that opens a recorder, unless the thread has one or there are no tuned kernels."""

    def __enter__(self) -> Any:
        self._opened = state.recorder is None and not why_untuned()
        if self._opened:
            try:
                recorder = idle.pop()
            except IndexError:
                from .recorder import Recorder  # which needs llvmlite

                recorder, regions[:] = Recorder(), [Region]
            recorder.suit_the_machine()
            recorders.append(recorder)
            state.recorder, self._is_outermost = recorder, run_ahead()
            recorder.allowance.begin()
        return state.recorder

    def __exit__(self, *exception: object) -> None:
        if self._opened and (recorder := state.recorder) is not None:
            try:
                recorder.flush()
            finally:
                state.recorder = None
                recorders.remove(recorder)
                recorder.allowance.end()
                idle.append(recorder)
                if self._is_outermost:
                    catch_up()


def _in_child() -> None:
    """A worker that was forked from compiled code never leaves it, so would never flush."""
    while recorders:
        recorders.pop().allowance.end()
    state.recorder = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=settle_all, after_in_child=_in_child)
