"""Code that a kernel uses in several places, and that is compiled only once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .pointer import Pointer
from .trace import VOID, Trace, builder
from .value import Value


def call_once_recorded(body: Callable[..., None], *arguments: Any) -> None:
    """``body(*arguments)``, as a call. It is recorded again only for other types or constants.

    The arguments are values, pointers, plain constants, and named tuples of those.
    """
    outer, given = Trace.current, list[Any]()
    name = f"{body.__name__}{[_describe(x, given) for x in arguments]}"
    if name not in outer.module.globals:
        with Trace(outer.module, name, VOID, [x.type for x in given]) as inner:
            inner.function.linkage, parameters = "private", list(inner.function.args)
            body(*[_replaced(x, parameters) for x in arguments])
        Trace.current = outer
    builder().call(outer.module.globals[name], given)


def _describe(x: Any, given: list[Any]) -> object:
    if isinstance(x, Value | Pointer):
        given.append(x.ir)
        return f"{x.ir.type} {getattr(x, 'element', '')}"
    return [_describe(part, given) for part in x] if isinstance(x, tuple) else x


def _replaced(x: Any, parameters: list[Any]) -> Any:
    if isinstance(x, Value | Pointer):
        return (Value if isinstance(x, Value) else x._moved)(parameters.pop(0))
    return type(x)(*[_replaced(part, parameters) for part in x]) if isinstance(x, tuple) else x
