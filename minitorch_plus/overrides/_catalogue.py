"""Lists of the functions that an override may be given, and their names."""

from __future__ import annotations

import functools
import importlib
import inspect
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from .._core.naming import PACKAGE
from .._dispatch.overriding.presentation import UNSEEN
from .._dispatch.overriding.subclasses import unconverted
from .._tensor import Tensor

_NAMESPACES = ".nn.functional", "", ".nn.init", ".linalg", ".fft", ".special", ".sparse"


def _entries() -> Iterator[tuple[Any, str, Callable[..., Any]]]:
    """Each function, with its namespace or property, and its name in PyTorch."""
    for path in _NAMESPACES:
        module = importlib.import_module(PACKAGE + path)
        for name, value in list(vars(module).items()):
            if type(value) is FunctionType and (name in module.__all__ or _is_seen(value)):
                yield module, f"torch{path}.{name}", value
    for name in dir(Tensor):
        value = getattr(Tensor, name)
        if isinstance(value, property):
            yield value, f"torch.Tensor.{name}.__get__", value.__get__
        elif type(value) is FunctionType:
            yield Tensor, f"torch.Tensor.{name}", value


def _is_seen(function: Any) -> bool:
    if type(function) is not FunctionType:
        return True  # a property's getter
    is_operator = function.__code__.co_name == "operator_method"
    has_seam = is_operator or hasattr(function, "_body") or hasattr(function, "_overridable")
    return has_seam and function.__name__ not in UNSEEN


@functools.cache
def get_overridable_functions() -> dict[Any, list[Callable[..., Any]]]:
    """The functions that can be overridden, by module, by ``Tensor``, or by property."""
    found: dict[Any, list[Callable[..., Any]]] = {}
    for owner, _, function in _entries():
        if _is_seen(function):
            found.setdefault(owner, []).append(function)
    return found


@functools.cache
def get_ignored_functions() -> set[Callable[..., Any]]:
    """The functions of those namespaces that no override is ever given."""
    return {function for _, _, function in _entries() if not _is_seen(function)}


@functools.cache
def get_testing_overrides() -> dict[Callable[..., Any], Callable[..., int]]:
    """For each function that can be overridden, one with the same signature that returns -1."""

    def dummy_for(function: Callable[..., Any]) -> Callable[..., int]:
        def dummy(*args: Any, **kwargs: Any) -> int:
            return -1

        dummy.__dict__["__signature__"] = inspect.signature(function)
        return dummy

    return {f: dummy_for(f) for group in get_overridable_functions().values() for f in group}


def get_default_nowrap_functions() -> set[Callable[..., Any]]:
    """The getters whose results a subclass's default override leaves as they are, as ``grad``."""
    return unconverted


@functools.cache
def _names() -> dict[Callable[..., Any], str]:
    names: dict[Callable[..., Any], str] = {}
    for owner, name, function in _entries():
        if isinstance(owner, property):
            names[owner.__set__] = name.replace("__get__", "__set__")
        # An object that has several names goes by its own, in the first namespace that has it.
        if function not in names or not names[function].endswith(f".{function.__name__}"):
            names[function] = name
    return names


def resolve_name(f: Callable[..., Any]) -> str | None:
    """The full name of a function that an override was given, or None if it isn't one of ours.

    Example:
        >>> torch.overrides.resolve_name(torch.Tensor.shape.__get__)
        'torch.Tensor.shape.__get__'
    """
    return _names().get(f)


def is_tensor_method_or_property(func: Callable[..., Any]) -> bool:
    """Whether a function that an override was given is a method of ``Tensor``, or a getter."""
    name = resolve_name(func) or ""
    is_method = name.startswith("torch.Tensor.") and not name.endswith(".__set__")
    return is_method or getattr(func, "__name__", None) == "__get__"
