"""The private methods of PyTorch's classes that libraries call. They exist only under the alias."""

from __future__ import annotations

from typing import Any

from .._core.device import DeviceLike
from .._ops.storages.untyped_storage import UntypedStorage
from .._tensor import Tensor
from ..nn import ModuleList


def _make_wrapper_subclass(*args: Any, **kwargs: Any) -> Any:
    """For torch-geometric. Other programs need not import what is behind it."""
    from ._wrappers.wrapper import make_wrapper

    return make_wrapper(*args, **kwargs)


def _new_shared(size: int, *, device: DeviceLike = "cpu") -> Any:
    """For torch-geometric, whose loader's workers collate into shared memory."""
    return UntypedStorage(size, device=device).share_memory_()


def add_private_methods() -> None:
    for cls, method in ((Tensor, _make_wrapper_subclass), (UntypedStorage, _new_shared)):
        setattr(cls, method.__name__, staticmethod(method))
    # For pyro: a number that tells tensors apart, and the key of a list's layer.
    Tensor._cdata = property(id)  # type: ignore[attr-defined]
    ModuleList._get_abs_string_index = ModuleList._key_at  # type: ignore[attr-defined]
