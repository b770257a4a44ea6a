"""Hands a call to those who want it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from ..._core import state
from .modes import is_mode_active
from .presentation import presented
from .takers import overriding_among, takers_of

Function = TypeVar("Function", bound=Callable[..., Any])


def first_answer(
    function: Callable[..., Any], takers: Sequence[Any], args: Any, kwargs: dict[str, Any]
) -> Any:
    """Asks the innermost mode and then each taker, until one doesn't give ``NotImplemented``."""
    types, result = tuple(map(type, takers)), NotImplemented
    # A method that has no parameter for keywords works for calls that have none.
    call = (function, types, args, kwargs) if kwargs else (function, types, args)
    if is_mode_active():
        modes = state.function_modes
        state.function_modes = modes[:-1]
        try:
            result = modes[-1].__torch_function__(*call)
        finally:
            state.function_modes = modes
    for taker in takers:
        if result is NotImplemented:
            result = taker.__torch_function__(*call)
    return result


def offer(
    function: Callable[..., Any], takers: Sequence[Any], args: Any, kwargs: dict[str, Any]
) -> Any:
    """``first_answer`` for a call as PyTorch would show it. It raises if all decline."""
    function, args, kwargs = presented(function, args, kwargs)
    result = first_answer(function, takers, args, kwargs)
    if result is NotImplemented:
        asked = (*state.function_modes[-1:], *takers) if is_mode_active() else takers
        raise TypeError(
            f"no implementation found for '{getattr(function, '__name__', function)}' on types "
            f"that implement __torch_function__: {[type(taker) for taker in asked]}"
        )
    return result


def call_openly(function: Callable[..., Any], *args: Any) -> Any:
    """Lets the arguments override a call that the machinery makes, which they would not see."""
    takers = overriding_among(args)
    return offer(function, takers, args, {}) if takers else function(*args)


def overridable(body: Function) -> Function:
    """Opens a function to overrides, without showing it to interpreters as ``public`` does."""

    @functools.wraps(body)
    def entry(*args: Any, **kwargs: Any) -> Any:
        takers = takers_of(body.__name__, args, kwargs)
        return body(*args, **kwargs) if takers is None else offer(entry, takers, args, kwargs)

    entry.__dict__["_overridable"] = True
    return cast(Function, entry)
