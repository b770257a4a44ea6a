"""What registering a hook returns."""

from __future__ import annotations

import itertools
import weakref
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any, TypeAlias

HookTable: TypeAlias = OrderedDict[int, Any]

_ids = itertools.count()


class RemovableHandle:
    """Removes one hook, on ``remove()`` or at the end of a ``with`` block.

    Args:
        hooks_dict: The table in which the hook is stored under this handle's ``id``.
        extra_dict: Further tables that may have an entry under that ``id``.
    """

    def __init__(
        self, hooks_dict: HookTable, *, extra_dict: HookTable | Sequence[HookTable] | None = None
    ) -> None:
        extras = [extra_dict] if isinstance(extra_dict, dict) else extra_dict or []
        self.id = next(_ids)
        self._tables = [weakref.ref(table) for table in (hooks_dict, *extras)]

    def remove(self) -> None:
        """Unregisters the hook. A second call does nothing."""
        for table in self._live_tables():
            table.pop(self.id, None)

    def _live_tables(self) -> list[HookTable]:
        return [table for reference in self._tables if (table := reference()) is not None]

    def __getstate__(self) -> tuple[int, list[HookTable]]:
        return self.id, self._live_tables()

    def __setstate__(self, state: tuple[int, list[HookTable]]) -> None:
        global _ids
        self.id = state[0]
        self._tables = [weakref.ref(table) for table in state[1]]
        _ids = itertools.count(max(next(_ids), self.id + 1))

    def __enter__(self) -> RemovableHandle:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()


def add_hook(table: HookTable, hook: Any) -> RemovableHandle:
    """Stores a hook at the end of a table."""
    handle = RemovableHandle(table)
    table[handle.id] = hook
    return handle
