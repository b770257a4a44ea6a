"""Launches that were posted, and may not have run yet: see ``cpu/runtime/backlog.py``.

Whatever reads or writes an array's values in any other way first waits for it.

A thread posts only while it *runs ahead*: within a module's call, a backward pass, an optimizer's
step or compiled code. So the work is done when one of those returns, and a clock around it is
right. One thread runs ahead at a time, so that several can each keep a core busy.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from threading import get_ident
from typing import Any, TypeVar

Result = TypeVar("Result")

pending: list[Any] = []  # what those launches keep alive. Only native code changes it.
ahead: list[int] = []  # the first of these threads may post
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


def run_ahead() -> bool:
    """Lets this thread post, unless some thread does. After True, it must ``catch_up``."""
    if ahead:
        return False
    ahead.append(get_ident())
    return True


def catch_up() -> None:
    """Ends ``run_ahead``."""
    try:
        wait_for_all()
    finally:
        if get_ident() in ahead:  # a forked child has forgotten
            ahead.remove(get_ident())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=wait_for_all, after_in_child=ahead.clear)
