"""PyTorch's compiler switches. Nothing is compiled here: all code runs eagerly."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from .. import _exports
from ..nn import Module

__all__ = [
    "allow_in_graph",
    "assume_constant_result",
    "compile",
    "cudagraph_mark_step_begin",
    "disable",
    "is_compiling",
    "is_dynamo_compiling",
    "is_exporting",
    "reset",
]

T = TypeVar("T")


def compile(
    model: Callable[..., Any] | None = None,
    *,
    fullgraph: bool = False,
    dynamic: bool | None = None,
    backend: Any = "inductor",
    mode: str | None = None,
    options: dict[str, Any] | None = None,
    name: str | None = None,
    disable: bool = False,
) -> Any:
    """Returns the model or function itself, to run eagerly. The options are hints with no effect.

    A module's ``load_state_dict`` then also takes the keys of a model that PyTorch compiled,
    which begin with ``_orig_mod.``.

    Example:
        >>> torch.compile(torch.relu)(torch.tensor([-1.0, 2.0]))
        tensor([0., 2.])
    """
    if model is None:
        return compile
    if not callable(model):
        raise TypeError(f"compile() takes a module or a function, not {type(model).__name__}")
    if isinstance(model, Module):
        model._takes_compiled_keys = True
    return model


def disable(fn: Any = None, recursive: bool = True, *, reason: str | None = None) -> Any:
    """Returns the function itself, or a decorator that does."""
    return disable if fn is None else fn


def allow_in_graph(fn: T) -> T:
    """Returns the function itself."""
    return fn


def is_compiling() -> bool:
    """False."""
    return False


def reset() -> None:
    """Does nothing, as there is no compiled code to keep track of."""


assume_constant_result = allow_in_graph
is_dynamo_compiling = is_exporting = is_compiling
cudagraph_mark_step_begin = reset

_exports.publish(__name__)
