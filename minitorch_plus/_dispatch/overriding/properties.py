"""Shows the use of a property to overrides, as a call of ``Tensor.shape.__get__`` or the like."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import gate
from .offer import offer
from .takers import takers_of


def open_to_overrides(owner: type, name: str, attribute: property) -> None:
    """Gives a property accessors that look for overrides, but only while there may be some.

    A test in each getter would slow every program. The property stays the same object, since
    programs keep its ``__get__`` in their tables.
    """
    plain = attribute.fget, attribute.fset, attribute.fdel
    shown: tuple[Any, ...] = attribute.__get__, attribute.__set__, attribute.__delete__
    watched = [body and _watched(body, seen) for body, seen in zip(plain, shown, strict=True)]
    doc = attribute.__doc__

    def switch(is_open: bool) -> None:
        getter, setter, deleter = watched if is_open else plain
        property.__init__(attribute, getter, setter, deleter, doc)
        attribute.__set_name__(owner, name)  # type: ignore[attr-defined]
        setattr(owner, name, attribute)  # so that Python forgets the getter that it has cached

    gate.listeners.append(switch)


def _watched(body: Callable[..., Any], shown: Callable[..., Any]) -> Callable[..., Any]:
    def accessor(*args: Any) -> Any:
        takers = takers_of("", args, {})
        return body(*args) if takers is None else offer(shown, takers, args, {})

    accessor.__dict__["__wrapped__"] = body
    return accessor
