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
        for reference in self._tables:
            if (table := reference()) is not None:
                table.pop(self.id, None)

    def __getstate__(self) -> tuple[Any, ...]:
        """PyTorch's state, so that pickled modules cross in both directions."""
        tables = [reference() for reference in self._tables]
        main, *extras = [OrderedDict() if table is None else table for table in tables]
        return main, self.id, tuple(extras)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        global _ids
        main, self.id = state[:2]
        extras = state[2] if len(state) > 2 else ()  # older files have none
        self._tables = [weakref.ref(table) for table in (main, *extras) if table is not None]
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
