"""A view with any shape and strides over a tensor's storage."""

from __future__ import annotations

from collections.abc import Sequence

from ..._dispatch import Tensor, bind, public
from ..._dispatch.memory import storage_of
from ..._dispatch.overlay import Overlay
from ..arguments import as_int, int_tuple, new_shape


@public
def as_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None
) -> Tensor:
    """A view with the given shape and strides, which are checked to stay within the storage."""
    shape, strides = new_shape((size,)), int_tuple((stride,), "stride")
    if len(shape) != len(strides):
        raise RuntimeError(f"mismatch in length of strides {list(strides)} and shape {list(shape)}")
    offset = input.storage_offset() if storage_offset is None else as_int(storage_offset)
    spec = input._spec.viewed(shape, [step * input.itemsize for step in strides])
    storage_of(input).check_holds(spec, offset * input.itemsize)
    return bind(Overlay(spec), input, (offset - input.storage_offset()) * input.itemsize)
