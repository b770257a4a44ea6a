"""Saves a user's function with a scheduler. Only a callable object has state to save."""

from __future__ import annotations

from types import FunctionType, MethodType
from typing import Any


def state_of(function: object) -> dict[str, Any] | None:
    """The attributes of a callable object, or None."""
    if isinstance(function, FunctionType | MethodType) or not hasattr(function, "__dict__"):
        return None
    return dict(vars(function))


def restore(function: object, state: dict[str, Any] | None) -> None:
    """Puts back what ``state_of`` gave."""
    if state is not None:
        vars(function).update(state)
