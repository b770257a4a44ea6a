"""The storage classes, at the path where PyTorch defines them."""

from ._ops.storages.typed_storage import TypedStorage
from ._ops.storages.untyped_storage import UntypedStorage
from .serialization._pickling.rebuilding import storage_from_bytes

__all__ = ["TypedStorage", "UntypedStorage"]

_load_from_bytes = storage_from_bytes
