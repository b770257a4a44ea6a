"""Reads a pickle without acting on it."""

from __future__ import annotations

from typing import Any

from ..._ops.storages.storage_type import StorageType
from .bounded_unpickler import BoundedUnpickler, modern_name
from .names import VALUES


class Survey(BoundedUnpickler):
    """Imports and calls nothing: a global is its name, and a call gives None.

    Attributes:
        globals: Every name that the pickle uses.
        widths: The size of an element, for each storage that it refers to.
    """

    def __init__(self, file: Any) -> None:
        super().__init__(file, encoding="latin1")
        self.globals: dict[str, None] = {}
        self.widths: dict[str, int] = {}

    def find_class(self, module: str, name: str, /) -> str:
        full_name = ".".join(modern_name(module, name))
        self.globals[full_name] = None
        return full_name

    def persistent_load(self, reference: Any, /) -> None:
        match reference:
            case ("storage", str(name), str(key), *_):
                cls = VALUES.get(name)
                self.widths.setdefault(key, cls.dtype.itemsize if type(cls) is StorageType else 1)

    def call(self, function: Any, arguments: tuple[Any, ...]) -> None:
        return None

    def create(self, cls: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        return None

    def build(self, target: Any, state: Any) -> None:
        return None

    def fill(self, target: Any, kind: type, items: list[Any]) -> None:
        if type(target) is list:
            target.extend(items)
