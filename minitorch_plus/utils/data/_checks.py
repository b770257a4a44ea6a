"""Checks of the arguments of samplers and loaders."""

from __future__ import annotations


def check_positive(name: str, value: object) -> None:
    """Refuses anything but an int above zero."""
    if not isinstance(value, int) or isinstance(value, bool) or value <= 0:
        raise ValueError(f"{name} should be a positive integer value, but got {name}={value!r}")


def check_flag(name: str, value: object, error: type[Exception] = ValueError) -> None:
    """Refuses anything but a bool."""
    if not isinstance(value, bool):
        raise error(f"{name} should be a boolean value, but got {name}={value!r}")
