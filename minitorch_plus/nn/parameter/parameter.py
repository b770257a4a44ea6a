"""A tensor that is trained."""

from __future__ import annotations

import copy
from typing import Any, Self, cast

from ..._dispatch import is_sparse, require_tensor
from ..._dispatch.memory import detached, reveal
from ..._dispatch.overriding.offer import call_openly
from ..._dispatch.overriding.takers import call_without_subclasses, overrides
from ..._dispatch.wrapping import ordinary
from ..._tensor import Tensor
from ._parameter_type import ParameterType


class Parameter(Tensor, metaclass=ParameterType):
    """A leaf tensor that joins ``parameters()`` when it is assigned to a module.

    Args:
        data: The values. Their memory is shared, and their history is dropped. If they are of a
            subclass of ``Tensor``, the parameter is too, and ``isinstance`` still knows it.
        requires_grad: Whether it collects a gradient.

    Example:
        >>> layer = nn.Module()
        >>> layer.scale = nn.Parameter(torch.ones(3))
        >>> [name for name, _ in layer.named_parameters()]
        ['scale']
    """

    __slots__ = ()
    __torch_function__ = staticmethod(call_without_subclasses)

    def __new__(cls, data: Tensor | None = None, requires_grad: bool = True) -> Self:
        source = Tensor() if data is None else data
        require_tensor(source, "Parameter", "data")
        if cls is Parameter and overrides(type(source)) and not issubclass(type(source), cls):
            return cast(Self, _marked(source).requires_grad_(bool(requires_grad)))
        if not is_sparse(source):
            reveal(source)  # a hidden layout would be revealed again in every view of it
        return cast(Self, detached(source, cls).requires_grad_(bool(requires_grad)))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = _rebuild(type(self), self.data.clone(), self.requires_grad)
        twin.__dict__.update(copy.deepcopy(self.__dict__, memo))
        return cast(Self, twin)

    def __repr__(self) -> str:
        shown = ordinary(self.detach()).requires_grad_(self.requires_grad)
        return f"Parameter containing:\n{shown!r}"


def _marked(data: Tensor) -> Tensor:
    """A parameter of the class of ``data``."""
    result: Tensor = call_openly(Tensor.detach, data)
    if type(result) is not type(data):
        raise RuntimeError(
            f"Creating a Parameter from an instance of type {type(data).__name__} requires that "
            f"detach() returns an instance of the same type, not {type(result).__name__}"
        )
    result._view = None
    result.__dict__["_is_param"] = True
    return result


def _rebuild(
    cls: type[Parameter], data: Tensor, requires_grad: bool, state: dict[str, Any] | None = None
) -> Parameter:
    """Version 1 of the format of pickles names this function."""
    parameter = Parameter.__new__(cls, data, requires_grad)
    parameter.__dict__.update(state or {})
    return parameter
