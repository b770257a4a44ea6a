"""What typed and untyped storages have in common."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

from ..._core import spec_of
from ..._core.device import DeviceLike, device as Device
from ..._core.dtype import dtype as DType
from ..._core.dtypes import DTypeLike, dtype_of, uint8
from ..._core.storage import Storage
from ..._dispatch import Tensor
from ..._dispatch.deferring import settle_all
from ..._dispatch.memory import lend, storage_of, tensor_in
from ..arguments import as_int
from ..creation.filled import empty
from ..interop.duplication import copy_of_block, pickling
from .sharing import is_shared, share_memory_


class StorageBase:
    """A block of memory, read as a flat sequence of one dtype."""

    _device: Device
    _dtype: DType

    @property
    def _block(self) -> Storage:
        """Its bytes are reached with no tensor, so compiled code must be up to date."""
        settle_all()
        return self._held

    @_block.setter
    def _block(self, block: Storage) -> None:
        self._held = block

    @classmethod
    def _over(cls, block: Storage, where: Device, kind: DType) -> Self:
        made = object.__new__(cls)
        made._block, made._device, made._dtype = block, where, kind
        return made

    def _elements(self, kind: DType | None = None) -> Tensor:
        """A flat tensor over the block. Quantised elements appear as their integers."""
        kind = kind or self._dtype
        count = self.nbytes() // kind.itemsize
        return tensor_in(self._block, spec_of((count,), dtype_of(kind._numpy), self._device))

    def _as_tensor(self, wanted: DTypeLike | None) -> Tensor:
        """What ``as_tensor`` and its kin start from."""
        raise NotImplementedError

    def _like(self, tensor: Tensor) -> Self:
        return self._over(storage_of(tensor), tensor._device, self._dtype)

    @property
    def device(self) -> Device:
        """Where the memory is."""
        return self._device

    @property
    def is_cuda(self) -> bool:
        """Whether the memory is on a GPU."""
        return self._device.type == "cuda"

    @property
    def _cdata(self) -> int:
        """The same for all storages over one block. Libraries find tied weights by it."""
        return id(self._block)

    def nbytes(self) -> int:
        """The size of the block, in bytes."""
        return self._block.nbytes

    def element_size(self) -> int:
        """The size of one element, in bytes."""
        return self._dtype.itemsize

    def size(self) -> int:
        """The number of elements."""
        return self.nbytes() // self._dtype.itemsize

    def data_ptr(self) -> int:
        """The address of the block; 0 if it is empty, or on the meta device."""
        return self._elements(uint8).data_ptr()

    def tolist(self) -> list[Any]:
        """The elements, as Python's numbers."""
        return list(self._elements().tolist())

    def fill_(self, value: complex) -> Self:
        """Sets every element."""
        self._elements().fill_(value)
        return self

    def copy_(self, source: StorageBase, non_blocking: bool = False) -> Self:
        """Overwrites the elements with those of a storage of the same size.

        ``non_blocking`` is a hint that has no effect on the CPU.
        """
        if source.size() != self.size():
            raise RuntimeError(f"size does not match: {self.size()} and {source.size()}")
        self._elements().copy_(source._elements(), non_blocking)
        return self

    def resizable(self) -> bool:
        """False for memory that is pinned or shared, whose size is fixed."""
        return self._block.movable

    def resize_(self, size: int) -> Self:
        """Changes the number of elements, and keeps the first ones. All its tensors follow.

        ``resize_(0)`` frees their memory. One that does not fit can't be used until it fits again.
        """
        if as_int(size) == self.size():
            return self
        if not self.resizable():
            raise RuntimeError(f"can't resize pinned or shared memory from {self.size()} to {size}")
        block = empty(size * self.element_size(), dtype=uint8, device=self._device)
        kept = min(block.nbytes, self.nbytes())
        block[:kept] = self._elements(uint8)[:kept]
        self._block.move_to(storage_of(block).array, block.nbytes)
        return self

    def new(self) -> Self:
        """An empty storage of the same type, on the same device."""
        return self._like(self._elements().new_empty(0))

    def clone(self) -> Self:
        """A copy with memory of its own."""
        return self._like(self._elements().clone())

    def to(self, *, device: DeviceLike, non_blocking: bool = False) -> Self:
        """The storage on a device; itself, if it is there already."""
        here = self._elements()
        there = here.to(device, non_blocking=non_blocking)
        return self if there is here else self._like(there)

    def cpu(self) -> Self:
        """The storage in the host's memory."""
        return self.to(device="cpu")

    def cuda(self, device: DeviceLike | None = None, non_blocking: bool = False) -> Self:
        """The storage on a GPU."""
        return self.to(device="cuda" if device is None else device, non_blocking=non_blocking)

    def pin_memory(self) -> Self:
        """The storage in pinned memory; see ``Tensor.pin_memory``."""
        return self._like(self._elements().pin_memory())

    def is_pinned(self) -> bool:
        """Whether the block's pages are locked in memory."""
        return self._elements().is_pinned()

    def share_memory_(self) -> Self:
        """Moves the block to shared memory; see ``Tensor.share_memory_``."""
        share_memory_(self._elements())
        return self

    def is_shared(self) -> bool:
        """Whether other processes can share the block."""
        return is_shared(self._elements())

    def __len__(self) -> int:
        return self.size()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist())

    def __getitem__(self, key: int | slice) -> Any:
        if not isinstance(key, slice):
            self._block.bytes()  # which raises on the meta device
            return self._elements()[key].item()
        if key.step not in (None, 1):
            raise RuntimeError(f"a storage can only be sliced with a step of 1, not {key.step}")
        part = self._elements()[key]
        array: Any = None if part.is_meta else lend(part, private=True)
        return self._over(Storage(array, part.nbytes), self._device, self._dtype)

    def __setitem__(self, key: int | slice, value: complex) -> None:
        self._elements()[key].fill_(value)

    def __sizeof__(self) -> int:
        return super().__sizeof__() + self.nbytes()

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self._over(copy_of_block(self._block, memo), self._device, self._dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        call: tuple[Any, ...] = pickling("reducing").reduce_storage(self)
        return call

    def _listing(self, description: str) -> str:
        lines = "...\n" if self._device.type == "meta" else "".join(f" {value}\n" for value in self)
        return f"{lines}[torch.storage.{description} of size {self.size()}]"
