"""The storage classes, at the path where PyTorch defines them."""

from ._ops.storages.typed_storage import TypedStorage
from ._ops.storages.untyped_storage import UntypedStorage

__all__ = ["TypedStorage", "UntypedStorage"]
