"""The storage classes, at the path where PyTorch defines them."""

from ._ops.storages.typed_storage import TypedStorage
from ._ops.storages.untyped_storage import UntypedStorage
from .serialization._pickling import rebuilding as _rebuilding

__all__ = ["TypedStorage", "UntypedStorage"]

_load_from_bytes = _rebuilding.storage_from_bytes  # which pickles of storages call
