"""Undoes what a trace leaves in the model, such as a cache of tensors that have no values."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from operator import is_
from types import ModuleType
from typing import Any

from ..._dispatch import is_tensor
from ...nn import Module


@contextmanager
def restoring(*roots: object) -> Iterator[None]:
    """Afterwards, layers and the containers and objects that they hold have their old contents."""
    saved: dict[int, tuple[Any, Any]] = {}
    pending: list[tuple[Any, bool]] = [(root, True) for root in roots]
    while pending:
        x, is_near = pending.pop()
        if isinstance(x, dict | list | set) and id(x) not in saved:
            saved[id(x)] = x, dict(x) if isinstance(x, dict) else list(x)
            pending += [(item, is_near) for item in (x.values() if isinstance(x, dict) else x)]
        elif isinstance(x, tuple):
            pending += [(item, is_near) for item in x]
        elif isinstance(x, Module):
            pending.append((vars(x), True))
        elif is_near and hasattr(x, "__dict__") and not isinstance(x, type | ModuleType):
            # What such an object holds in turn, as a logger does, is not the model's.
            pending += [] if is_tensor(x) else [(vars(x), False)]
    try:
        yield
    finally:
        for container, old in saved.values():
            if not _same(container, old):
                container.clear()
                (container.extend if isinstance(container, list) else container.update)(old)


def _same(container: Any, old: Any) -> bool:
    now, then = (list(x.values() if isinstance(x, dict) else x) for x in (container, old))
    return len(now) == len(then) and all(map(is_, now, then))
