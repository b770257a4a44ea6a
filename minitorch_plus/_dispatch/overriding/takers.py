"""Finds out who wants to take over a call."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..._core import state
from ..._core.naming import PACKAGE
from .modes import is_mode_active
from .presentation import UNSEEN, WITH_RAW_DATA

# What PyTorch has in C++. The calls that these parts make are no business of an override: they are
# the bodies and derivatives of ops. Layers, optimizers and the rest call as any program does.
_MACHINERY = tuple(
    f"{PACKAGE}.{part}"
    for part in """
    _core _dispatch _kernels _ops _tensor _transforms autograd.anomaly_mode autograd.function.
    nn.parameter profiler serialization
    """.split()
)

# Classes that never override. `Tensor` joins them, since its own method is only for subclasses.
plain_classes: set[type] = {int, float, bool, str, slice, type(None), type(...)}


def call_without_subclasses(
    func: Callable[..., Any],
    types: Sequence[type] = (),
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
) -> Any:
    """Runs a call as if no argument overrode it. As a ``__torch_function__``, it opts out."""
    home = getattr(getattr(func, "__objclass__", func), "__module__", None) or ""
    if home.partition(".")[0] == "torch" and sys.modules["torch"].__package__ == "torch":
        return NotImplemented  # PyTorch itself was given our tensor, and would only ask again
    outer, state.subclasses_override = state.subclasses_override, False
    try:
        return func(*args, **kwargs or {})
    finally:
        state.subclasses_override = outer


def overrides(cls: type) -> bool:
    """Whether instances of a class take over the calls that they are passed to."""
    method = getattr(cls, "__torch_function__", call_without_subclasses)
    return method is not call_without_subclasses and cls not in plain_classes


def overriding_among(values: Iterable[Any]) -> list[Any]:
    """One value of each overriding class, from left to right but with subclasses before bases."""
    found: list[Any] = []
    if state.subclasses_override:
        _collect(values, found, depth=3)
    return found


def _collect(values: Iterable[Any], found: list[Any], depth: int) -> None:
    for value in values:
        if (cls := type(value)) in plain_classes:
            continue
        if cls is not tuple and cls is not list and overrides(cls):
            if cls not in map(type, found):
                bases = [at for at, other in enumerate(found) if issubclass(cls, type(other))]
                found.insert(bases[0] if bases else len(found), value)
        elif depth and isinstance(value, (tuple, list)):
            _collect(value, found, depth - 1)


def takers_of(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[Any] | None:
    """The overriding arguments of the public function that asks, or None if it is just to run.

    An empty list means that only a mode wants the call.
    """
    if name in WITH_RAW_DATA:
        found = overriding_among(args[: WITH_RAW_DATA[name]])
    else:
        found = overriding_among((*args, *kwargs.values()) if kwargs else args)
    if not (found or is_mode_active()) or name in UNSEEN:
        return None
    caller = sys._getframe(1).f_back
    if caller and caller.f_globals.get("__name__", "").startswith(_MACHINERY):
        # It can't work on a tensor that has no memory, and only wraps others.
        return [taker for taker in found if hasattr(type(taker), "_is_wrapper")] or None
    return found
