"""Lets a context manager decorate functions and generators."""

from __future__ import annotations

import functools
import inspect
import warnings
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def run_inside(context: Callable[[], AbstractContextManager[Any]], function: Function) -> Function:
    """The function, run in a fresh context. A generator leaves the context at every yield."""
    if inspect.isclass(function):
        message = f"Decorating classes is deprecated: it covers only {function.__name__}'s creation"
        warnings.warn(message, FutureWarning, stacklevel=3)

    @functools.wraps(function)
    def plain(*args: Any, **kwargs: Any) -> Any:
        with context():
            return function(*args, **kwargs)

    @functools.wraps(function)
    def generator(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        inner = function(*args, **kwargs)
        resume, given = inner.send, None
        while True:
            try:
                with context():
                    value = resume(given)
            except StopIteration as stop:
                return stop.value
            try:
                resume, given = inner.send, (yield value)
            except BaseException as error:  # GeneratorExit too, which closes the inner one
                resume, given = inner.throw, error

    return cast(Function, generator if inspect.isgeneratorfunction(function) else plain)
