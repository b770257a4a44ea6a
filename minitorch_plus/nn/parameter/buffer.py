"""A tensor that belongs to a module but is not trained."""

from __future__ import annotations

from typing import Self, cast

from ..._dispatch import require_tensor
from ..._dispatch.overriding.offer import call_openly
from ..._dispatch.overriding.takers import call_without_subclasses
from ..._tensor import Tensor
from ._buffer_type import BufferType


class Buffer(Tensor, metaclass=BufferType):
    """A tensor that joins ``buffers()`` when it is assigned to a module.

    Args:
        data: The values. Their memory is shared.
        persistent: Whether it is part of the ``state_dict``.

    Example:
        >>> layer = nn.Module()
        >>> layer.steps = nn.Buffer(torch.zeros(()))
        >>> list(layer.state_dict())
        ['steps']
    """

    __slots__ = ()
    __torch_function__ = staticmethod(call_without_subclasses)
    persistent: bool

    def __new__(cls, data: Tensor | None = None, *, persistent: bool = True) -> Self:
        source = Tensor() if data is None else data
        require_tensor(source, "Buffer", "data")
        marked = call_openly(Tensor.detach, source).requires_grad_(source.requires_grad)
        marked.__dict__.update(persistent=persistent, _is_buffer=True)
        return cast(Self, marked)
