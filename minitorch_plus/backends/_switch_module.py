"""A module whose attributes can be settings that live elsewhere."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def add_switches(module: str, **switches: tuple[Callable[[], Any], Callable[[Any], None]]) -> None:
    """Makes each name a property of the module, from its getter and setter."""

    def switch(read: Callable[[], Any], write: Callable[[Any], None]) -> property:
        return property(lambda _: read(), lambda _, value: write(value))

    members = {name: switch(*pair) for name, pair in switches.items()}
    sys.modules[module].__class__ = type("Switches", (ModuleType,), members)
