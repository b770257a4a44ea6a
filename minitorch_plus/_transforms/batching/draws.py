"""How examples that run one after another get the same random numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..._core import state
from ..transform import settings


@contextmanager
def rewinding(same: bool) -> Iterator[Callable[[], None]]:
    """Gives a function that, if ``same``, takes back what this thread has drawn in the block."""
    starts: dict[Any, bytes] = {}

    def rewind() -> None:
        for generator, start in starts.items():
            generator.load_bytes(start)

    with settings(draw_logs=(*state.draw_logs, *[starts] * same)):
        yield rewind
