"""Tensors over Python's buffer protocol."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from ..._core.dtypes import DTypeLike, as_dtype
from ..._dispatch import Tensor, public
from ..._dispatch.memory import adopt


@public
def frombuffer(
    buffer: Any, *, dtype: DTypeLike, count: int = -1, offset: int = 0, requires_grad: bool = False
) -> Tensor:
    """A 1-d tensor that shares a buffer's memory. It is read-only if the buffer is.

    Args:
        buffer: Such as a ``bytearray``, an ``array.array`` or an ``mmap``.
        dtype: How to read the bytes.
        count: How many elements; all that remain, if negative.
        offset: How many bytes to skip.
        requires_grad: Whether the result collects gradients.

    Example:
        >>> torch.frombuffer(bytearray([1, 2, 3]), dtype=torch.uint8, offset=1)
        tensor([2, 3], dtype=torch.uint8)
    """
    kind = as_dtype(dtype)
    try:
        memory = memoryview(buffer)
    except TypeError:
        raise ValueError(f"{type(buffer).__name__} does not have the buffer protocol") from None
    left = memory.nbytes - offset
    fits = left % kind.itemsize == 0 if count < 0 else 0 < count * kind.itemsize <= left
    if offset < 0 or left <= 0 or not fits:
        raise ValueError(
            f"can't read {'a whole number of' if count < 0 else count} elements of {kind} at "
            f"offset {offset} of a buffer of {memory.nbytes} bytes; at least one must be read"
        )
    if memory.readonly:
        warnings.warn("The given buffer is not writable, so the tensor is not either", stacklevel=2)
    array = np.frombuffer(memory, kind._numpy, count, offset)
    return adopt(array, kind).requires_grad_(requires_grad)
