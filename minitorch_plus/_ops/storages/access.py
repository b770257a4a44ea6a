"""From a tensor to its storage, and back."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core import spec_of, state
from ..._core.dtype import dtype as DType
from ..._core.dtypes import uint8
from ..._core.spec import UNFLIPPED
from ..._core.strides import contiguous_strides
from ..._dispatch import Tensor, is_tensor, public
from ..._dispatch.graph.writes import mark_written
from ..._dispatch.memory import storage_of, tensor_in
from ..arguments import as_int, int_tuple, new_shape
from .pinned_storage import PinnedStorage
from .storage_base import StorageBase
from .typed_storage import TypedStorage
from .untyped_storage import UntypedStorage


@public
def is_storage(obj: object, /) -> bool:
    """Whether ``obj`` is a storage, typed or not."""
    return isinstance(obj, StorageBase)


def untyped_storage(input: Tensor) -> UntypedStorage:
    """The bytes that the tensor shares with its views."""
    return UntypedStorage._over(storage_of(input), input._device, uint8)


def storage(input: Tensor) -> TypedStorage:
    """The memory that the tensor shares with its views, as elements of its dtype."""
    return TypedStorage(wrap_storage=untyped_storage(input), dtype=input._dtype)


def tensor_over(
    source: StorageBase,
    kind: DType,
    offset: int,
    size: Sequence[int],
    stride: Sequence[int] | None,
    flip: int = UNFLIPPED,
) -> Tensor:
    """A tensor over a storage. The offset and strides, in elements, are checked to stay inside."""
    shape = new_shape((size,))
    strides = int_tuple((stride,), "stride") if stride else contiguous_strides(shape)
    if len(strides) != len(shape):
        raise RuntimeError(f"unequal size length {list(shape)} and stride length {list(strides)}")
    width = kind.itemsize
    spec = spec_of(shape, kind, source._device, [step * width for step in strides], flip=flip)
    return tensor_in(source._block, spec, as_int(offset, "storage_offset") * width)


def set_(
    input: Tensor,
    source: Tensor | StorageBase | None = None,
    storage_offset: int = 0,
    size: Sequence[int] | None = None,
    stride: Sequence[int] | None = None,
) -> Tensor:
    """Points the tensor at the memory of a storage or another tensor; with neither, at none.

    ``storage_offset``, ``size`` and ``stride`` are in elements, and must stay inside the memory.
    """
    if source is None:
        source = UntypedStorage(device=input._device)
    if not is_tensor(source) and not isinstance(source, StorageBase):
        raise TypeError(f"set_() takes a tensor or a storage, not {type(source).__name__}")
    if state.grad_enabled and (input.requires_grad or getattr(source, "requires_grad", False)):
        raise RuntimeError("set_() is an in-place operation with no derivative; use no_grad()")
    if not isinstance(source, UntypedStorage) and source._dtype is not input._dtype:
        raise RuntimeError(f"can't set a tensor of {input._dtype} to memory of {source._dtype}")
    if source._device != input._device:
        raise RuntimeError(f"can't set a tensor on {input._device} to memory on {source._device}")
    if size is None and (storage_offset or stride is not None):
        raise TypeError("set_() needs a size to go with a storage_offset or a stride")
    flip = source._spec.flip if is_tensor(source) else UNFLIPPED
    if is_tensor(source):
        if size is None:
            size, stride = source.shape, source.stride()
        storage_offset += source.storage_offset()
        source = untyped_storage(source)
    elif size is None:
        size = (source.nbytes() // input._dtype.itemsize,)
    input.data = tensor_over(source, input._dtype, storage_offset, size, stride, flip)
    mark_written(input)
    return input


def is_pinned(input: Tensor) -> bool:
    """Whether the tensor's pages are locked in memory, as by ``pin_memory``."""
    return isinstance(input._storage, PinnedStorage)
