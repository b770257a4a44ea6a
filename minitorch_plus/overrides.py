"""The ``__torch_function__`` protocol, for functions that libraries write.

Our own functions don't consult it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from . import _exports
from ._dispatch import is_tensor

__all__ = [
    "handle_torch_function",
    "has_torch_function",
    "has_torch_function_unary",
    "has_torch_function_variadic",
    "is_tensor_like",
]


def has_torch_function(relevant_args: Iterable[Any]) -> bool:
    """Whether the type of any of the arguments defines ``__torch_function__``."""
    return any(hasattr(type(arg), "__torch_function__") for arg in relevant_args)


def has_torch_function_variadic(*args: Any) -> bool:
    """``has_torch_function``, with the arguments given one by one."""
    return has_torch_function(args)


has_torch_function_unary = has_torch_function_variadic


def is_tensor_like(inp: object) -> bool:
    """Whether it is a tensor, or its type defines ``__torch_function__``."""
    return is_tensor(inp) or has_torch_function([inp])


def handle_torch_function(
    public_api: Callable[..., Any], relevant_args: Iterable[Any], *args: Any, **kwargs: Any
) -> Any:
    """Offers a call to each argument's ``__torch_function__``: subclasses first, then in order."""
    takers: list[Any] = []
    for arg in relevant_args:
        if has_torch_function([arg]) and type(arg) not in map(type, takers):
            bases = (i for i, other in enumerate(takers) if isinstance(arg, type(other)))
            takers.insert(next(bases, len(takers)), arg)
    types = tuple(map(type, takers))
    for taker in takers:
        result = taker.__torch_function__(public_api, types, args, kwargs)
        if result is not NotImplemented:
            return result
    raise TypeError(f"no implementation found for {public_api.__name__!r} on types {list(types)}")


_exports.publish(__name__)
