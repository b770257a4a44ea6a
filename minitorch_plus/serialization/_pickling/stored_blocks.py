"""Turns the blocks of bytes in a file into the storages that its pickle refers to."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any

from ..._core import CPU, Array
from ..._core.device import usable_device
from ..._core.dtype import dtype as DType
from ..._core.dtypes import uint8
from ..._core.storage import Storage
from ..._ops.storages.blocks import swap_bytes
from ..._ops.storages.storage_base import StorageBase
from ..._ops.storages.storage_type import StorageType
from ..._ops.storages.typed_storage import TypedStorage
from ..._ops.storages.untyped_storage import UntypedStorage
from .._files.source import Source
from ..checkpoint_error import CheckpointError
from .load_options import MapLocation


class StoredBlocks:
    """Each block becomes one storage, on the device that ``map_location`` chooses."""

    def __init__(
        self, source: Source, blocks: dict[str, Array], map_location: MapLocation, byte_order: str
    ) -> None:
        self.source = source
        self._blocks = blocks
        self._map_location = map_location
        self._swapped = byte_order != sys.byteorder
        self._placed: dict[str, UntypedStorage] = {}
        self.by_key: dict[str, Any] = {}  # what the tar format builds before it reads its pickle

    def persistent_load(self, reference: Any) -> Any:
        """The object for one of the pickle's references to what lies outside it."""
        match reference:
            case ("module", type() as cls, _, _) | (type() as cls, _, _):  # with its source
                return cls
            case str(key) if key in self.by_key:
                return self.by_key[key]
            case ("storage", cls, str(key), str(location), int(count), *view) if (
                isinstance(cls, StorageType) or cls is UntypedStorage
            ):
                kind = cls.dtype if isinstance(cls, StorageType) else uint8
                if self._swapped and cls is UntypedStorage:
                    raise CheckpointError(
                        f"{self.source.name} has the other byte order, and no dtype for '{key}'"
                    )
                whole = self.storage(key, kind, location)
                if whole.nbytes() != count * kind.itemsize:
                    raise self.source.damaged(
                        f"storage '{key}' has {whole.nbytes()} bytes, not {count} of {kind}"
                    )
                storage = TypedStorage._over(whole._block, whole._device, kind)
                match view:
                    case [] | [None]:
                        return storage
                    case [(_, int(start), int(size))] if 0 <= start <= start + size <= count:
                        return storage[start : start + size]
        raise self.source.damaged("it has a malformed reference to a storage")

    def storage(self, key: str, kind: DType, location: str) -> UntypedStorage:
        """The storage under a key, which holds ``kind`` and was saved from ``location``."""
        if key not in self._placed:
            if key not in self._blocks:
                raise self.source.damaged(f"storage '{key}' is missing")
            block = Storage(self._blocks.pop(key))
            if self._swapped:
                swap_bytes(block, kind)
            self._placed[key] = self._place(UntypedStorage._over(block, CPU, uint8), location)
        return self._placed[key]

    def _place(self, storage: UntypedStorage, location: str) -> UntypedStorage:
        rule = self._map_location
        wanted: Any = location
        if callable(rule):
            moved = rule(storage, location)
            if isinstance(moved, StorageBase):
                return UntypedStorage._over(moved._block, moved._device, uint8)
            if moved is not None:
                raise TypeError(f"map_location must return a storage or None, not {type(moved)}")
        elif isinstance(rule, Mapping):
            wanted = rule.get(location, location)
        elif rule is not None:
            wanted = rule
        if wanted == "cpu":
            return storage
        try:
            where = usable_device(wanted)
        except RuntimeError as error:
            raise CheckpointError(
                f"{self.source.name} was saved on '{location}', and can't be put on '{wanted}': "
                f"{error}. Pass map_location='cpu' to load it on the CPU"
            ) from None
        return storage if where is CPU else storage.to(device=where)
