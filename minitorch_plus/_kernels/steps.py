"""The log of what a kernel does to arrays while it is rehearsed: see ``rehearsal``."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import get_ident
from typing import Any, TypeAlias, TypeVar

import numpy as np

from .pending import waiting

Result = TypeVar("Result")
Step: TypeAlias = tuple[Any, tuple[Any, ...], Any]  # a function or a launch, arguments, result

# By thread: a list of steps, or a script. None is appended for something that can't be repeated.
logs: dict[int, Any] = {}


def note(step: Step | None) -> None:
    """Adds to this thread's log, if it has one."""
    if (log := logs.get(get_ident())) is not None:
        log.append(step)


@contextmanager
def logging_to(log: Any) -> Iterator[None]:
    """Inside, this thread has another log, or none."""
    outer = logs.pop(thread := get_ident(), None)
    try:
        if log is not None:
            logs[thread] = log
        yield
    finally:
        logs.pop(thread, None)
        if outer is not None:
            logs[thread] = outer


def logged(function: Callable[..., Result], *arguments: Any) -> Result:
    """Calls a function that a script will call again, whatever it does inside.

    It gives None, one of its arguments, or new arrays whose layouts follow from theirs.
    """
    if not logs or get_ident() not in logs:
        return function(*arguments)
    with logging_to(None):
        result = function(*arguments)
    note((function, arguments, result))
    return result


def as_step(function: Callable[..., Result], *arguments: Any) -> Result:
    """``logged``, for a function that touches values. In a script it waits for its arguments."""
    return logged(partial(waiting, function), *arguments) if logs else function(*arguments)


def usually(holds: Callable[..., Any], *arrays: Any) -> bool:
    """Asks a question of values, before any operand is written. A script is only for a yes."""
    answer = bool(holds(*arrays))
    if logs:
        note((partial(_insist, holds), arrays, None) if answer else None)
    return answer


def _insist(holds: Callable[..., Any], *arrays: Any) -> None:
    if not waiting(holds, *arrays):
        raise TypeError("the script is not for these values")  # so the kernel starts again


def leave_alone(*operands: Any) -> None:
    """Tells a rehearsal that the kernel has no use for these, which it would find suspicious."""
    if logs:
        note((_ignore, operands, None))


def _ignore(*operands: Any) -> None:
    pass


def constant_table(values: Any, dtype: Any = np.int64) -> Any:
    """A read-only, row-major copy, which a script may keep."""
    table = np.array(values, dtype, order="C")
    table.flags.writeable = False
    return table
