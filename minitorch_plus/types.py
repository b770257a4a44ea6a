"""Names for annotations."""

import os
from collections.abc import Sequence
from typing import IO, TypeAlias

from . import _exports
from ._core.device import device
from ._core.dtype import dtype
from ._core.layout import layout
from ._core.size import Size
from ._ops.storages.typed_storage import TypedStorage
from ._ops.storages.untyped_storage import UntypedStorage
from ._tensor import Tensor

__all__ = ["Device", "FileLike", "Number", "Storage"]

Number: TypeAlias = int | float | bool
Device: TypeAlias = device | str | int | None
FileLike: TypeAlias = str | os.PathLike[str] | IO[bytes]
Storage: TypeAlias = TypedStorage | UntypedStorage

_size: TypeAlias = Size | list[int] | tuple[int, ...]
_TensorOrTensors: TypeAlias = Tensor | Sequence[Tensor]
_int, _float, _bool, _dtype, _device, _layout = int, float, bool, dtype, device, layout

_exports.publish(__name__)
