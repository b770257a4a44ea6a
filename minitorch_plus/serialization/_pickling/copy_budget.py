"""How much a file that is not trusted may have copied.

Most tensors are views of the file's own bytes. The rest cost memory that the file's size doesn't
show: a stride of zero, or one argument used again and again, could ask for any amount.
"""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Iterator
from contextvars import ContextVar

from .. import _limits

ITEM = 32  # bytes, roughly, for an entry of a container

_left: ContextVar[int | None] = ContextVar("bytes left to copy", default=None)


@contextlib.contextmanager
def limited_by(file_size: int) -> Iterator[None]:
    """Sets the budget for one load."""
    token = _left.set(max(_limits.TENSOR_ALLOWANCE, _limits.EXPANSION * file_size))
    try:
        yield
    finally:
        _left.reset(token)


def spend(nbytes: int) -> None:
    """Called before a copy is made."""
    if (left := _left.get()) is not None:
        if nbytes > left:
            raise pickle.UnpicklingError(
                f"what it builds is past the limit of {_limits.EXPANSION} times its size"
            )
        _left.set(left - nbytes)
