"""Where ``bind`` and the actions meet the compiler, which puts ops off until a value is needed.

A recorder is open while a thread runs compiled code. Any thread that is about to touch an array
first has the recorders *settle*: each one runs what it has put off, if that concerns the array.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .._core import TensorData, state

if TYPE_CHECKING:
    from .plans.plan import Plan

recorders: list[Any] = []  # the open ones, of all threads
regions: list[Any] = []  # once anything was compiled: what opens a recorder, for backward passes


def settle(operands: Sequence[Any], writing: bool = True) -> None:
    """Makes these tensors' arrays real and up to date, and safe to write to if that is asked."""
    for recorder in tuple(recorders):
        recorder.settle(operands, writing)


def settle_all() -> None:
    """Runs all that is put off: before a fork, and before streams are switched or waited for."""
    for recorder in tuple(recorders):
        recorder.flush()


def run_now(plan: Plan, operands: Sequence[Any], edges: Any) -> Any:
    """Follows a plan that is not put off."""
    if plan.native:
        settle(operands, plan.overwrites)
    return plan.run(operands, held_by(operands), edges)


def held_by(operands: Sequence[Any]) -> list[Any]:
    """What each tensor among them holds just now. The others stay as they are."""
    return [x._data if isinstance(x, TensorData) else x for x in operands]


@contextmanager
def eagerly() -> Iterator[None]:
    """Inside, this thread has nothing put off."""
    if (recorder := state.recorder) is not None:
        recorder.flush()
    state.recorder = None
    try:
        yield
    finally:
        state.recorder = recorder
