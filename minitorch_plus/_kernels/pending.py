"""Launches that were posted, and may not have run yet: see ``cpu/runtime/backlog.py``.

Whatever reads or writes an array's values in any other way first waits for it.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")

pending: list[Any] = []  # what those launches keep alive. Only native code changes it.
doors: dict[str, Callable[..., Any]] = {}  # native functions, once anything can be pending


def wait_for(*arrays: Any) -> None:
    """Returns once no launch that is pending touches these. Other things may be among them."""
    if pending:
        doors["wait"](*arrays)


def would_wait(*arrays: Any) -> bool:
    """Whether ``wait_for`` would have to."""
    return bool(pending and doors["would_wait"](*arrays))


def waiting(function: Callable[..., Result], *arguments: Any) -> Result:
    """Waits for the arguments, and calls the function."""
    if pending:
        doors["wait"](*arguments)
    return function(*arguments)


def wait_for_all() -> None:
    """Returns once all that was posted has run."""
    if pending:
        doors["wait"](...)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=wait_for_all)
