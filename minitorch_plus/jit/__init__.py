"""TorchScript's decorators. Nothing is compiled here: all code runs eagerly, as it was written."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any, Final as Final, TypeVar

from .. import _exports
from ._eager_twin import twin_of
from .script_module import ScriptModule

__all__ = [
    "ScriptModule",
    "annotate",
    "export",
    "ignore",
    "interface",
    "is_scripting",
    "is_tracing",
    "optimized_execution",
    "script",
    "script_if_tracing",
    "script_method",
    "trace",
    "trace_module",
    "unused",
]

T = TypeVar("T")


def script(obj: T, optimize: Any = None, *, example_inputs: Any = None) -> T:
    """Returns a function or class itself, and a module under a second name that refuses ``save``.

    The two share all their attributes. The options are hints with no effect.
    """
    twin: T = twin_of(obj)
    return twin


def trace(func: T, example_inputs: Any = None, *hints: Any, **named_hints: Any) -> T:
    """Like ``script``: it does not call the module or function.

    So its branches stay live, where PyTorch would keep only those that the example took.
    """
    if not callable(func):
        raise TypeError(f"trace() takes a module or a function, not {type(func).__name__}")
    return script(func)


def trace_module(mod: T, inputs: Mapping[str, Any], *hints: Any, **named_hints: Any) -> T:
    """``trace`` for the methods that ``inputs`` names. The others work too."""
    for name in inputs:
        getattr(mod, name)
    return trace(mod)


def export(fn: T) -> T:
    """Returns what it decorates."""
    return fn


def ignore(drop: Any = False, **hints: Any) -> Any:
    """Returns what it decorates, with or without arguments."""
    return export if isinstance(drop, bool) else drop


def annotate(the_type: Any, the_value: T) -> T:
    """Returns the value."""
    return the_value


def is_scripting() -> bool:
    """False: code always runs as Python, and never as TorchScript.

    Example:
        >>> torch.jit.is_scripting()
        False
    """
    return False


@contextlib.contextmanager
def optimized_execution(should_optimize: bool) -> Iterator[None]:
    """A hint with no effect."""
    yield


unused = interface = script_method = script_if_tracing = export
is_tracing = is_scripting

_exports.publish(__name__)
