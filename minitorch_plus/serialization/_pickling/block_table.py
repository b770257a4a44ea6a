"""The blocks of memory that an object being saved refers to."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..._core.arrays import address
from ..._core.dtype import QUANTIZED, dtype as DType
from ..._core.dtypes import uint8
from ..._ops.storages.storage_base import StorageBase
from ..._ops.storages.storage_type import STORAGE_CLASSES
from ..._ops.storages.typed_storage import TypedStorage
from ..._ops.storages.untyped_storage import UntypedStorage


class BlockTable:
    """Numbers each block once, so that tensors which share memory share a record.

    Attributes:
        blocks: The bytes under each key. They are the tensors' own memory, not copies.
        widths: The size of the elements as which each is recorded.
    """

    def __init__(self) -> None:
        self.blocks: dict[str, Array] = {}
        self.widths: dict[str, int] = {}
        self._known: dict[object, tuple[str, StorageBase]] = {}
        self._recorded: dict[int, tuple[str, StorageBase]] = {}

    def storage_for(self, storage: StorageBase, kind: DType) -> StorageBase:
        """The storage as it is recorded: with the dtype of the first tensor over it, if it can."""
        return self._entry(storage, kind)[1]

    def reference(self, storage: StorageBase) -> tuple[Any, ...]:
        """What stands for a storage in the pickle."""
        key, recorded = self._recorded.get(id(storage)) or self._entry(storage, storage._dtype)
        typed = isinstance(recorded, TypedStorage)
        cls = STORAGE_CLASSES[recorded._dtype] if typed else UntypedStorage
        return "storage", cls, key, str(recorded.device), recorded.size()

    def _entry(self, storage: StorageBase, kind: DType) -> tuple[str, StorageBase]:
        block = storage._block.bytes()
        # A quantised tensor can only be read from a storage of its own dtype.
        apart = kind if kind._category == QUANTIZED or not block.size else None
        identity = block.size and address(block), block.size, storage.device, apart
        if identity not in self._known:
            recorded: StorageBase = UntypedStorage._over(storage._block, storage.device, uint8)
            if kind in STORAGE_CLASSES and not block.size % kind.itemsize:
                recorded = TypedStorage._over(storage._block, storage.device, kind)
            key = str(len(self.blocks))
            self._known[identity] = self._recorded[id(recorded)] = key, recorded
            self.blocks[key], self.widths[key] = block, recorded.element_size()
        return self._known[identity]
