"""Chooses between a reference kernel and its tuned twin, by the device of the arrays."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_twins: dict[tuple[type, Callable[..., Any]], Callable[..., Any] | None] = {}


def tunable(reference: Kernel) -> Kernel:
    """Lets ``kernels/<device>/<same file>.py`` supply a faster function of the same name.

    The first argument must be an array. The twin is imported on first use, and may decline any
    call by returning ``NotImplemented``. The plain function stays at ``__wrapped__``.
    """

    @functools.wraps(reference)
    def dispatch(*args: Any) -> Any:
        key = type(args[0]), reference
        try:
            twin = _twins[key]
        except KeyError:
            twin = _twins[key] = _find_twin(*key)
        if twin is not None and (result := twin(*args)) is not NotImplemented:
            return result
        return reference(*args)

    return cast(Kernel, dispatch)


def _find_twin(array_type: type, reference: Callable[..., Any]) -> Callable[..., Any] | None:
    if not issubclass(array_type, np.ndarray) or why_untuned():
        return None
    module = reference.__module__.replace(".reference.", ".cpu.")
    if importlib.util.find_spec(module) is None:
        return None
    return getattr(importlib.import_module(module), reference.__name__, None)


@functools.cache
def why_untuned() -> str | None:
    """Why the CPU runs on the reference kernels, or None if it has the tuned ones."""
    choice = os.environ.get("MINITORCH_KERNELS") or "tuned"
    if choice not in ("tuned", "reference"):
        raise ValueError(f"MINITORCH_KERNELS must be 'tuned' or 'reference', not {choice!r}")
    if choice == "reference":
        return "MINITORCH_KERNELS=reference is set"
    return None


def choose_again() -> None:
    """Forgets every choice, so that a change to ``MINITORCH_KERNELS`` takes effect."""
    why_untuned.cache_clear()
    _twins.clear()
