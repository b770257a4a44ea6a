"""The methods of ``Tensor`` that reach its storage and name its type."""

from ..._dispatch import Methods
from . import access, pinning, sharing, tensor_type


class StorageMethods(Methods):
    __slots__ = ()

    untyped_storage = access.untyped_storage
    storage = access.storage
    set_ = access.set_
    is_pinned = access.is_pinned
    pin_memory = pinning.pin_memory
    share_memory_ = sharing.share_memory_
    is_shared = sharing.is_shared
    type = tensor_type.tensor_type
