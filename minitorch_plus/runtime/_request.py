"""One piece of work that someone awaits."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import Callable, Hashable
from typing import Any


class Request:
    """A call to make on a worker thread.

    Attributes:
        kind: Waiting requests of one kind are joined, if that is not None.
        batch_dim: The dimension along which they are.
        rows: This one's size there.
        room: The most rows that a batch which it leads may have.
        answer: What the caller awaits.
        job: Its batch's run, once that has been handed to the workers.
        thread: The worker that is running it.
        cancelled: The caller no longer waits. Workers read this.
    """

    kind: Hashable = None
    batch_dim = rows = room = 0
    job: asyncio.Future[Any] | None = None
    thread: int | None = None
    cancelled = False

    def __init__(self, function: Callable[..., Any], *args: Any) -> None:
        self.function, self.args = function, args
        self.context = contextvars.copy_context()
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
