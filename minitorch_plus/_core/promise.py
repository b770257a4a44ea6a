"""What a tensor holds in place of its array, while the op that makes it is put off."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, NoReturn

from .arrays import Shape


class Promise:
    """Part of a buffer that a compiled stretch of ops will fill. Only such a tensor has one.

    Attributes:
        recorder: What keeps the promise, when its ``flush`` is called.
        buffer: The buffer's number within the stretch.
        offset: How many bytes into it a view starts; None for the whole buffer.
        strides: Those of the array to come.
    """

    __slots__ = ("buffer", "offset", "recorder", "strides")
    flags = SimpleNamespace(writeable=True)

    TOO_EARLY = "this tensor is still being computed by the compiled code that was interrupted"

    def __init__(self, recorder: Any, buffer: int, offset: int | None, strides: Shape) -> None:
        self.recorder, self.buffer, self.offset, self.strides = recorder, buffer, offset, strides

    def __eq__(self, other: object) -> bool:
        """Unlike the default, it does not go on to ask an array."""
        return self is other

    __hash__ = object.__hash__

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Only a signal's handler or a finalizer can meet one while it is being kept."""
        raise RuntimeError(self.TOO_EARLY)

    __array__ = __array_ufunc__ = item = _refuse
