"""What the rest of the package needs to know about NumPy and CuPy arrays."""

from __future__ import annotations

import contextvars
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np

from .gpu import activate

if TYPE_CHECKING:
    from .device import device

# Also stands for CuPy's array, which mirrors this interface but shares no base class with it.
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
MaybeArray = TypeVar("MaybeArray", Array, Array | None)  # a result is None only if its argument is
Shape: TypeAlias = tuple[int, ...]
Number: TypeAlias = bool | int | float | complex

MAX_DIMS = 64
_ON_HOST = (np.ndarray, np.generic)

_QUIET = contextvars.Context()
_QUIET.run(np.seterr, all="ignore")
# `quiet().run(function, ...)` silences NumPy's floating-point warnings for one call. It is ten
# times cheaper than np.errstate; the copy makes it re-entrant and safe across threads.
quiet = _QUIET.copy


def namespace(array: Array) -> Any:
    """The module, NumPy or CuPy, that works on this array. CuPy is set to the array's GPU."""
    if isinstance(array, _ON_HOST):
        return np
    return activate(array.device.id)


def namespace_of(where: device) -> Any:
    """The module that makes arrays on a device."""
    return np if where.type == "cpu" else activate(where.index or 0)


def address(array: Array) -> int:
    """Where the first element is in memory."""
    return int(array.ctypes.data if isinstance(array, np.ndarray) else array.data.ptr)
