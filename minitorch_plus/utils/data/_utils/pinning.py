"""Moves the tensors of a batch to page-locked memory."""

from __future__ import annotations

import copy
from collections.abc import MutableMapping
from typing import Any


def pinned(batch: Any) -> Any:
    """The batch, with each part that has a ``pin_memory`` method replaced by what that returns."""
    if hasattr(batch, "pin_memory"):
        return batch.pin_memory()
    if isinstance(batch, MutableMapping):
        result = copy.copy(batch)
        result.update({key: pinned(value) for key, value in batch.items()})
        return result
    if isinstance(batch, list | tuple):
        parts = [pinned(part) for part in batch]
        return type(batch)(*parts) if hasattr(batch, "_fields") else type(batch)(parts)
    return batch
