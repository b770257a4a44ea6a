"""The function and the in-place method of an element-wise op that has no settings."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar, overload

from ..arguments import Operand, require_tensor
from ..autocasting import autocasts
from ..forms import in_place_by_out
from .pointwise import Pointwise, pointwise

if TYPE_CHECKING:
    from ..._tensor import Tensor

Function = TypeVar("Function", bound=Callable[..., Any])


class Unary(Protocol):
    """The type of ``exp``, as a function and as a method."""

    def __call__(self, input: Tensor, *, out: Tensor | None = None) -> Tensor: ...
    @overload
    def __get__(self, instance: None, owner: Any) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: Any) -> Callable[[], Tensor]: ...


class Binary(Protocol):
    """The type of ``mul``, as a function and as a method."""

    def __call__(self, input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor: ...
    @overload
    def __get__(self, instance: None, owner: Any) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: Any) -> Callable[[Operand], Tensor]: ...


def unary(name: str, op: type[Pointwise]) -> tuple[Unary, Callable[[Tensor], Tensor]]:
    """``name`` and ``name_``, documented by the op's docstring."""

    def function(input: Tensor, *, out: Tensor | None = None) -> Tensor:
        require_tensor(input, name)
        return pointwise(op(), input, out=out)

    return _named(function, name, op), in_place_by_out(function)


def binary(
    name: str, op: type[Pointwise], *, tensors: int = 0
) -> tuple[Binary, Callable[[Tensor, Operand], Tensor]]:
    """Like ``unary``, for two operands. Those after the first ``tensors`` may be numbers."""

    def function(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
        if tensors or input is None:
            require_tensor(input, name)
        if tensors == 2 or other is None:
            require_tensor(other, name, "other")
        return pointwise(op(), input, other, out=out)

    return _named(function, name, op), in_place_by_out(function)


def present(operand: Operand | None) -> Operand:
    """The operand, for an op in which None does not mean "left out"."""
    if operand is None:
        raise TypeError("an operand must be a Tensor or a Number, not None")
    return operand


def _named(function: Function, name: str, op: type[Pointwise]) -> Function:
    function.__name__ = function.__qualname__ = name
    function.__doc__, function.__module__ = op.__doc__, op.__module__
    return autocasts(function)
