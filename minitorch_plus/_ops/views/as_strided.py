"""A view with any shape and strides over a tensor's storage."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.arrays import Array, Shape
from ...core.storage import Storage
from ...engine.apply import apply
from ...engine.op import Gradients
from ...engine.region import Region
from ...engine.relocate import gradient_of_base
from ...engine.view_op import ViewOp
from ..arguments import (
    as_int,
    int_tuple,
    new_shape,
    tensor_function,
)

if TYPE_CHECKING:
    from ..._tensor import Tensor


class AsStrided(ViewOp):
    """Strides and offset are in elements; the offset counts from the start of the storage."""

    def __init__(self, storage: Storage, shape: Shape, strides: Shape, offset: int) -> None:
        self.storage: Storage | None = storage
        self.shape, self.strides, self.offset = shape, strides, offset

    def forward(self, x: Array) -> Array:
        storage, self.storage = self.storage, None  # the graph must not keep the memory alive
        assert storage is not None
        size = x.itemsize
        y = storage.view(x.dtype, self.shape, [s * size for s in self.strides], self.offset * size)
        self.regions = Region.of(x, storage.array), Region.of(y, storage.array)
        return y

    def backward(self, grad: Tensor) -> Gradients:
        return gradient_of_base(grad, *self.regions)


@tensor_function
def as_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None
) -> Tensor:
    """A view with the given shape and strides, which are checked to stay within the storage."""
    shape, strides = new_shape((size,)), int_tuple((stride,), "stride")
    if len(shape) != len(strides):
        raise RuntimeError(f"mismatch in length of strides {list(strides)} and shape {list(shape)}")
    offset = input.storage_offset() if storage_offset is None else as_int(storage_offset)
    input._array  # noqa: B018 (a hidden layout must end before the storage is read)
    return apply(AsStrided(input._shared_storage(), shape, strides, offset), input)
