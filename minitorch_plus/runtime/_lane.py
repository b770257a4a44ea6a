"""Requests that must take turns."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial

from ._execution import Outcome
from ._request import Request

Start = Callable[[list[Request]], "asyncio.Future[list[Outcome]]"]


class Lane:
    """Runs one batch at a time, oldest first. Only the event loop's thread touches it.

    A batch is whatever has gathered while the last one ran, so no request waits for a timer.
    """

    def __init__(self, start: Start) -> None:
        self._start = start
        self._waiting: dict[Request, None] = {}
        self._busy_on: asyncio.AbstractEventLoop | None = None

    def add(self, request: Request) -> None:
        """Puts a request at the back."""
        self._waiting[request] = None
        if self._busy_on is None or self._busy_on.is_closed():
            self._busy_on = asyncio.get_running_loop()
            self._busy_on.call_soon(self._advance)

    def withdraw(self, request: Request) -> None:
        """Forgets a request, if it has not started."""
        self._waiting.pop(request, None)

    def _advance(self) -> None:
        if not self._waiting:
            self._busy_on = None
            return
        batch = self._next_batch()
        job = self._start(batch)
        for request in batch:
            del self._waiting[request]
            request.job = job
        job.add_done_callback(partial(self._answer, batch))

    def _next_batch(self) -> list[Request]:
        waiting = iter(self._waiting)
        first = next(waiting)
        batch, room = [first], first.room - first.rows
        for request in waiting if first.kind is not None else ():
            if request.kind is None or room <= 0:  # nothing overtakes a training step
                break
            if request.kind == first.kind and request.rows <= room:
                batch.append(request)
                room -= request.rows
        return batch

    def _answer(self, batch: list[Request], job: asyncio.Future[list[Outcome]]) -> None:
        for request, (result, error) in zip(batch, job.result(), strict=True):
            if request.answer.done():
                continue
            if error is None:
                request.answer.set_result(result)
            else:
                request.answer.set_exception(error)
        # After the callers have woken, so that their next requests can join the batch.
        job.get_loop().call_soon(self._advance)
