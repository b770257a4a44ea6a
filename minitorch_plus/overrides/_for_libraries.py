"""How a library opens its own functions to overrides."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any, cast

from .._core import state
from .._dispatch.overriding.modes import is_mode_active
from .._dispatch.overriding.offer import Function, offer
from .._dispatch.overriding.takers import overrides, overriding_among


def has_torch_function(relevant_args: Iterable[Any]) -> bool:
    """Whether a mode, or any of the arguments, would take over a call that is given them."""
    return any(
        is_mode_active() or (state.subclasses_override and overrides(type(arg)))
        for arg in relevant_args
    )


def has_torch_function_variadic(*args: Any) -> bool:
    """``has_torch_function``, with the arguments given one by one."""
    return has_torch_function(args)


has_torch_function_unary = has_torch_function_variadic


def is_tensor_like(inp: object) -> bool:
    """Whether it is a tensor, or its type defines ``__torch_function__``."""
    return hasattr(type(inp), "__torch_function__")


def handle_torch_function(
    public_api: Callable[..., Any], relevant_args: Iterable[Any], *args: Any, **kwargs: Any
) -> Any:
    """Offers a call to the innermost mode, and then to the relevant arguments, subclasses first.

    Raises:
        TypeError: All of them returned ``NotImplemented``.
    """
    return offer(public_api, overriding_among(relevant_args), args, kwargs)


def wrap_torch_function(dispatcher: Callable[..., Iterable[Any]]) -> Callable[[Function], Function]:
    """A decorator that lets ``__torch_function__`` take over a function.

    Args:
        dispatcher: Takes the function's arguments, and returns those that may override it.
    """

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            relevant = tuple(dispatcher(*args, **kwargs))
            if has_torch_function(relevant):
                return offer(wrapper, overriding_among(relevant), args, kwargs)
            return function(*args, **kwargs)

        return cast(Function, wrapper)

    return decorate
