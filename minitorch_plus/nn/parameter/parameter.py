"""A tensor that is trained."""

from __future__ import annotations

import copy
from typing import Any, Self, cast

from ..._dispatch import require_tensor
from ..._dispatch.memory import detached, reveal
from ..._tensor import Tensor


class Parameter(Tensor):
    """A leaf tensor that joins ``parameters()`` when it is assigned to a module.

    Args:
        data: The values. Their memory is shared, and their history is dropped.
        requires_grad: Whether it collects a gradient.

    Example:
        >>> layer = nn.Module()
        >>> layer.scale = nn.Parameter(torch.ones(3))
        >>> [name for name, _ in layer.named_parameters()]
        ['scale']
    """

    __slots__ = ()

    def __new__(cls, data: Tensor | None = None, requires_grad: bool = True) -> Self:
        source = Tensor() if data is None else data
        require_tensor(source, "Parameter", "data")
        if not source.is_sparse:
            reveal(source)  # a hidden layout would be revealed again in every view of it
        return cast(Self, detached(source, cls).requires_grad_(bool(requires_grad)))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = _rebuild(type(self), self.data.clone(), self.requires_grad)
        twin.__dict__.update(copy.deepcopy(self.__dict__, memo))
        return cast(Self, twin)

    def __repr__(self) -> str:
        return f"Parameter containing:\n{self.detach().requires_grad_(self.requires_grad)!r}"


def _rebuild(
    cls: type[Parameter], data: Tensor, requires_grad: bool, state: dict[str, Any] | None = None
) -> Parameter:
    """Version 1 of the format of pickles names this function."""
    parameter = Parameter.__new__(cls, data, requires_grad)
    parameter.__dict__.update(state or {})
    return parameter
