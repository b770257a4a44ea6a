"""Remembers tables of offsets, and the scripts that hold some, within a budget of bytes."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

Builder = TypeVar("Builder", bound=Callable[..., Any])

ENTRY_BYTES = 1 << 10  # roughly, apart from its arrays


class TableCache:
    """When the budget runs out it starts afresh: a model's few shapes are soon back."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.entries: dict[Hashable, Any] = {}
        self.nbytes = 0

    def remembering(self, build: Builder) -> Builder:
        """Decorates a function of hashable arguments whose result no one changes."""
        entries = self.entries

        @functools.wraps(build)
        def remembered(*arguments: Any) -> Any:
            found = entries.get((build, arguments))
            if found is None:
                found = build(*arguments)
                self.add((build, arguments), found)
            return found

        return cast(Builder, remembered)

    def add(self, key: Hashable, value: Any) -> None:
        """Keeps a value, unless it would take much of the budget."""
        size = _bytes_in(value) + ENTRY_BYTES
        if size <= self.budget // 4:
            if self.nbytes + size > self.budget:
                self.clear()
            self.entries[key] = value
            self.nbytes += size

    def clear(self) -> None:
        self.entries.clear()
        self.nbytes = 0


def _bytes_in(value: Any) -> int:
    return (
        sum(map(_bytes_in, value))
        if isinstance(value, tuple | list)
        else getattr(value, "nbytes", 0)
    )


tables, scripts = TableCache(1 << 25), TableCache(1 << 25)
remembered = tables.remembering
