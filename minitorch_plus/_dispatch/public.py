"""The seam between users' calls and the functions that bind primitives."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .._core import TensorData, state
from .interpreter import existing

Function = TypeVar("Function", bound=Callable[..., Any])

_NUMPY_NAMES = {"axis": "dim", "keepdims": "keepdim", "x": "input", "a": "input", "x2": "other"}


def public(function: Function, name: str | None = None, method: bool = False) -> Function:
    """A function that interpreters see being called, as autocast and the profiler need.

    It takes NumPy's names for arguments, and checks that those which are annotated ``Tensor`` are
    tensors. ``publish`` and ``Methods`` call this again for each alias and method, so that every
    public name is an object of its own that knows that name.

    Args:
        function: The definition, or a public function of it.
        name: Its public name, if that is not the definition's.
        method: Its first argument needs no check.
    """
    body = getattr(function, "_body", function)
    code, name = body.__code__, name or body.__name__
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    renamed = {old: new for old, new in _NUMPY_NAMES.items() if new in parameters}
    renamed = {old: new for old, new in renamed.items() if old not in parameters}
    tensors = [key for key in parameters if body.__annotations__.get(key) == "Tensor"]
    places = [at for at, key in enumerate(parameters[: code.co_argcount]) if key in tensors]
    places = [at for at in places if at or not method]

    def entry(*args: Any, **kwargs: Any) -> Any:
        for at in places:
            if at < len(args) and not isinstance(args[at], TensorData):
                require_tensor(args[at], name, parameters[at])
        if not (kwargs or (existing and state.interpreters)):
            return body(*args)
        for key in kwargs:
            if key in renamed:
                value = kwargs.pop(key)
                return entry(*args, **kwargs, **{renamed[key]: value})
            if key in tensors:
                require_tensor(kwargs[key], name, key)
        if state.interpreters:
            return interpret_call(entry, body, args, kwargs)
        return body(*args, **kwargs)

    functools.update_wrapper(entry, body)
    if "Unpack[" in body.__annotations__.get("options", ""):
        entry.__dict__["__signature__"] = _with_options_listed(body)
    entry.__name__ = entry.__qualname__ = name
    entry.__dict__["_body"] = body
    return cast(Function, entry)


def _with_options_listed(function: Callable[..., Any]) -> inspect.Signature:
    """The signature, with the keys of the TypedDict that ``**options`` unpacks, as editors show."""
    signature = inspect.signature(function)
    *named, options = signature.parameters.values()
    keys = function.__globals__[options.annotation[len("Unpack[") : -1]].__annotations__
    for key, hint in keys.items():
        text = hint.__forward_arg__
        default = False if text == "bool" else None
        named.append(inspect.Parameter(key, options.KEYWORD_ONLY, default=default, annotation=text))
    return signature.replace(parameters=named)


def interpret_call(
    function: Callable[..., Any], proceed: Callable[..., Any], args: Any, kwargs: dict[str, Any]
) -> Any:
    """Passes a public call through the interpreters, innermost first."""
    for interpreter in state.interpreters:
        proceed = functools.partial(interpreter.call, function, proceed)
    return proceed(*args, **kwargs)


def variant(
    function: Function, model: Callable[..., Any], name: str, doc: str, out: bool = False
) -> Function:
    """Makes a wrapper of ``model`` show its parameters, with or without ``out``, under a name."""
    signature = inspect.signature(model)
    shown = [parameter for key, parameter in signature.parameters.items() if key != "out"]
    if function.__code__.co_posonlyargcount:
        shown[0] = shown[0].replace(kind=inspect.Parameter.POSITIONAL_ONLY)
    if out:
        shown.append(inspect.Parameter("out", inspect.Parameter.KEYWORD_ONLY, default=None))
    function.__dict__["__signature__"] = signature.replace(parameters=shown)
    function.__name__ = function.__qualname__ = name
    function.__doc__, function.__module__ = doc, inspect.unwrap(model).__module__
    return function


def require_tensor(value: object, function: str, name: str = "input") -> None:
    """Raises unless the value is a tensor."""
    if not isinstance(value, TensorData):
        raise TypeError(
            f"{function}(): argument '{name}' must be Tensor, not {type(value).__name__}"
        )
