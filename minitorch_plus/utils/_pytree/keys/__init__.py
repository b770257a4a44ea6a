"""The steps of a path from the root of a tree to one of its leaves."""

from __future__ import annotations

from functools import reduce
from typing import Any, Protocol, TypeAlias

from .get_attr_key import GetAttrKey as GetAttrKey
from .mapping_key import MappingKey as MappingKey
from .sequence_key import SequenceKey as SequenceKey


class KeyEntry(Protocol):
    """One step. It prints as the code that takes it."""

    def get(self, parent: Any, /) -> Any: ...


KeyPath: TypeAlias = tuple[KeyEntry, ...]


def keystr(kp: KeyPath) -> str:
    """A path as the code that follows it, such as ``[0].x['name']``."""
    return "".join(map(str, kp))


def key_get(obj: Any, kp: KeyPath) -> Any:
    """What is at the end of a path."""
    return reduce(lambda parent, key: key.get(parent), kp, obj)
