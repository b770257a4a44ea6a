"""A tensor's elements in the form that a transport takes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from .._core import Array
from .._core.arrays import quiet
from .._core.device import device
from .._dispatch import is_sparse, require_tensor
from .._dispatch.graph.writes import check_distinct
from .._dispatch.memory import lend

if TYPE_CHECKING:
    from .._core.dtype import dtype
    from .._tensor import Tensor


class Buffer:
    """A flat array of a tensor's elements: its own memory if that will do, or else a copy.

    Args:
        tensor: What is sent, or is to receive. Neither counts as a step in its history.
        where: The device on which the transport works.
        kind: The dtype in which to travel, if not the tensor's own.
        written: Whether the tensor is to receive.
    """

    def __init__(
        self, tensor: Tensor, where: device, kind: dtype | None = None, written: bool = False
    ) -> None:
        if is_sparse(tensor):
            raise RuntimeError("of the collectives, only all_reduce takes a sparse tensor")
        if written:
            check_distinct(tensor._spec)
        self._target = tensor.data
        self._staged = self._target.to(where, kind).contiguous().resolve_conj().resolve_neg()
        self.array: Array = lend(self._staged).reshape(-1)

    @property
    def bytes(self) -> Array:
        """The same memory, as bytes."""
        return self.array.view(np.uint8)

    def snapshot(self) -> Array:
        """A copy of the bytes, for when the tensor may also be receiving."""
        return lend(self._staged.clone()).reshape(-1).view(np.uint8)

    def store(self) -> None:
        """Puts what has arrived in the tensor."""
        if self._staged is not self._target:
            quiet().run(self._target.copy_, self._staged)


def check_list(name: str, tensors: Sequence[Tensor] | None, size: int, like: Tensor) -> None:
    """There is one tensor for each rank, and all have the dtype of ``like``."""
    if not isinstance(tensors, list | tuple):
        raise TypeError(f"{name}: expected a list of tensors, not {type(tensors).__name__}")
    if len(tensors) != size:
        raise RuntimeError(f"{name}: expected a list of {size} tensors, but got {len(tensors)}")
    for tensor in tensors:
        check_like(name, tensor, like)


def check_like(name: str, tensor: Tensor, like: Tensor, count: int | None = None) -> None:
    """The tensor has the dtype of ``like`` and, if it is given, this number of elements."""
    require_tensor(tensor, name, "tensor")
    if tensor.dtype is not like.dtype:
        raise ValueError(f"{name}: tensors of different dtypes, {tensor.dtype} and {like.dtype}")
    if count is not None and tensor.numel() != count:
        raise RuntimeError(
            f"{name}: expected a tensor of {count} elements, but got shape {list(tensor.shape)}"
        )
