"""Where ``bind`` and the actions meet the compiler, which puts ops off until a value is needed.

A recorder is open while a thread runs compiled code. Any thread that is about to touch an array
first has the recorders *settle*: each one runs what it has put off, if that concerns the array.
It then waits for any launch on it that is pending.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .._core import TensorData, state
from .._kernels.pending import pending, wait_for, wait_for_all

if TYPE_CHECKING:
    from .plans.plan import Plan

recorders: list[Any] = []  # the open ones, of all threads
regions: list[Any] = []  # once anything was compiled: what opens a recorder, for backward passes


def make_real(operands: Sequence[Any], writing: bool = True) -> None:
    """Posts all that was put off for these tensors, and what reads them if they are written."""
    for recorder in tuple(recorders):
        recorder.settle(operands, writing)


def settle(operands: Sequence[Any], writing: bool = True) -> None:
    """Makes these tensors' arrays real and up to date, and safe to write to if that is asked."""
    make_real(operands, writing)
    if pending:
        wait_for(*held_by(operands))


def settle_all() -> None:
    """Runs all that is put off: before a fork, and before streams are switched or waited for."""
    for recorder in tuple(recorders):
        recorder.flush()
    wait_for_all()


def run_now(plan: Plan, operands: Sequence[Any], edges: Any) -> Any:
    """Follows a plan that is not put off."""
    if plan.native:
        make_real(operands, plan.overwrites)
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
