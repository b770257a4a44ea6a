"""A tensor's memory, as bytes."""

from __future__ import annotations

from typing import Any, Self
from weakref import ref

from ..._core import CPU
from ..._core.device import DeviceLike, device as Device
from ..._core.dtype import dtype as DType
from ..._core.dtypes import DTypeLike, as_dtype, int64, uint8
from ..._core.storage import Storage
from ..._dispatch import Tensor
from ..._dispatch.memory import storage_of
from .blocks import block_from_buffer, flat_tensor, swap_bytes
from .mapped_files import FilePath, from_file
from .storage_base import StorageBase


class UntypedStorage(StorageBase):
    """The bytes that a tensor and its views share.

    Args:
        contents: A number of bytes, left uninitialised, or a sequence of their values.
        device: Where the memory is.

    Example:
        >>> torch.tensor([1, 2], dtype=torch.int16)[1:].untyped_storage().tolist()
        [1, 0, 2, 0]
    """

    def __init__(self, contents: Any = 0, /, *, device: DeviceLike | None = None) -> None:
        made = flat_tensor(contents, uint8, device)
        self._block, self._device, self._dtype = storage_of(made), made._device, uint8
        self._block.handle = ref(self)

    @classmethod
    def _over(cls, block: Storage, where: Device, kind: DType) -> Self:
        """A block has one such object, so that ``is`` and a dict tell whether memory is shared."""
        found: Self | None = block.handle() if block.handle else None
        if found is None:
            found = super()._over(block, where, kind)
            block.handle = ref(found)
        return found

    @classmethod
    def from_buffer(
        cls,
        buffer: Any,
        byte_order: str = "native",
        count: int = -1,
        offset: int = 0,
        dtype: DTypeLike = uint8,
    ) -> Self:
        """A copy of ``count`` elements of ``dtype``, from ``offset`` bytes into a buffer."""
        block = block_from_buffer(buffer, as_dtype(dtype), byte_order, count, offset)
        return cls._over(block, CPU, uint8)

    @classmethod
    def from_file(cls, filename: FilePath, shared: bool = False, nbytes: int = 0) -> Self:
        """The first ``nbytes`` of a file, mapped into memory; see ``from_file``."""
        mapped = from_file(filename, shared, nbytes, dtype=uint8)
        return cls._over(storage_of(mapped), CPU, uint8)

    def _as_tensor(self, wanted: DTypeLike | None) -> Tensor:
        return self._elements(int64 if wanted is None else as_dtype(wanted))  # as in PyTorch

    def untyped(self) -> Self:
        """The storage itself."""
        return self

    def byteswap(self, dtype: DTypeLike) -> None:
        """Reverses the bytes of each number, taking the contents to be of ``dtype``."""
        swap_bytes(self._block, as_dtype(dtype))

    def __repr__(self) -> str:
        return self._listing(f"UntypedStorage(device={self._device})")
