"""What a tensor holds while it has no values, as when its storage is too small for it."""

from __future__ import annotations

from typing import Any, NoReturn


class ReleasedMemory:
    """It stands where an array would, so that ops need no check of their own. Any use raises."""

    nbytes = 0

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise RuntimeError(self.reason)

    __getattr__ = __getitem__ = __setitem__ = __array__ = __array_ufunc__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __matmul__ = __neg__ = _refuse
