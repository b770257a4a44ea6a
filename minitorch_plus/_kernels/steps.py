"""The log of what a kernel does to arrays while it is rehearsed: see ``rehearsal``."""

from __future__ import annotations

from collections.abc import Callable
from threading import get_ident
from typing import Any, TypeAlias, TypeVar

import numpy as np

Result = TypeVar("Result")
Step: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...], Any]  # function, arguments, result

logs: dict[int, list[Step | None]] = {}  # by thread; None is something that can't be repeated


def note(step: Step | None) -> None:
    """Adds to this thread's log, if it has one."""
    if (log := logs.get(get_ident())) is not None:
        log.append(step)


def as_step(function: Callable[..., Result], *arguments: Any) -> Result:
    """Calls a function that a script will call again, whatever it does inside.

    It gives None, one of its arguments, or a new array whose layout follows from theirs.
    """
    if not logs or (log := logs.pop(get_ident(), None)) is None:
        return function(*arguments)
    try:
        result = function(*arguments)
    finally:
        logs[get_ident()] = log
    log.append((function, arguments, result))
    return result


def constant_table(values: Any, dtype: Any = np.int64) -> Any:
    """A read-only, row-major copy, which a script may keep."""
    table = np.array(values, dtype, order="C")
    table.flags.writeable = False
    return table
