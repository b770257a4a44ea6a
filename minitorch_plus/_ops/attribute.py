"""Puts a function of one tensor in ``Tensor``'s table as a property."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

from .._dispatch import Tensor

Value = TypeVar("Value")


class Attribute(Protocol[Value]):
    """A property whose type a checker can see."""

    def __get__(self, instance: Any, owner: Any = None) -> Value: ...
    def __set__(self, instance: Any, value: Value) -> None: ...


def attribute(getter: Callable[[Tensor], Value], writable: bool = False) -> Attribute[Value]:
    """A property. If it is a ``writable`` view, assigning to it writes through the view."""

    def write(tensor: Tensor, value: Any) -> None:
        cast(Tensor, getter(tensor)).copy_(value)

    return cast("Attribute[Value]", property(getter, write if writable else None))
