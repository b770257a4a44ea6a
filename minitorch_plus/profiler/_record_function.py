"""A name for a piece of the user's code."""

from __future__ import annotations

from contextlib import ContextDecorator, ExitStack
from typing import Self

from ._recorder import Recorder


class record_function(ContextDecorator):
    """Gives a block, or a function that it decorates, a row of its own in any running profile.

    Args:
        name: The row's key, which is kept exactly as it is written.
    """

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"record_function(): the name must be a str, not {name!r}")
        self.name = name
        self._entered: list[ExitStack] = []

    def _recreate_cm(self) -> Self:
        return type(self)(self.name)  # threads may be in a decorated function at once

    def __enter__(self) -> Self:
        self._entered.append(spans := ExitStack())
        for recorder in Recorder.active():
            spans.enter_context(recorder.span(self.name))
        return self

    def __exit__(self, *exception: object) -> None:
        self._entered.pop().close()
