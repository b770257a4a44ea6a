"""Keeps the protocol out of the way of programs that have no subclass and no mode."""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock

from ..interpreter import existing

# An item for each overriding subclass of `Tensor`, and each entered mode of any thread.
overriders: list[None] = []
# Each is told True when the first of those comes, and False when the last goes.
listeners: list[Callable[[bool], None]] = []
_lock = RLock()


def hold_open() -> None:
    """Makes public calls look for overrides, until a matching ``let_go``."""
    with _lock:
        existing.append(None)
        overriders.append(None)
        if len(overriders) == 1:
            _announce()


def let_go() -> None:
    """Undoes one ``hold_open``."""
    with _lock:
        existing.pop()
        overriders.pop()
        if not overriders:
            _announce()


def _announce() -> None:
    for listener in listeners:
        listener(bool(overriders))
