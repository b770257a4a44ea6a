"""Admits requests, and hands them to worker threads."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from ._cancellation import in_optimizer_step
from ._execution import Outcome, execute
from ._lane import Lane
from ._queue_full_error import QueueFullError
from ._request import Request

_GRACE = 0.1  # seconds for which a cancelled task waits to see its work stop


class Scheduler:
    """The queue and the threads of a backend. Awaiting it after ``close`` waits for their end."""

    def __init__(self, workers: int, max_queue: int) -> None:
        self.workers, self.max_queue = workers, max_queue
        self.device = "cpu"
        self.pending: set[Request] = set()
        self._threads = ThreadPoolExecutor(workers, "minitorch-runtime")  # started on demand
        self._closed = False

    def new_lane(self) -> Lane:
        """A line for requests that must not run at the same time."""
        return Lane(self._start)

    async def submit(self, request: Request, lane: Lane) -> Any:
        """The request's result."""
        if len(self.pending) >= self.max_queue:
            raise QueueFullError(
                f"the queue is full: {len(self.pending)} requests are unfinished and max_queue is "
                f"{self.max_queue}; try again later"
            )
        self.pending.add(request)
        lane.add(request)
        try:
            return await request.answer
        except asyncio.CancelledError:
            request.cancelled = True
            lane.withdraw(request)
            await _stopped(request)
            raise
        finally:
            self.pending.discard(request)
            self._end_if_idle()

    def close(self, cancel: bool) -> None:
        """Lets the threads end once the requests that were admitted are over."""
        self._closed = True
        for request in self.pending if cancel else ():
            request.answer.cancel()
        self._end_if_idle()

    def __await__(self) -> Generator[Any, None, None]:
        return self._drained().__await__()

    async def _drained(self) -> None:
        if self.pending:
            await asyncio.wait([request.answer for request in self.pending])
        while self.pending:  # their callers have yet to wake, or to see cancelled work stop
            await asyncio.sleep(0.001)
        await asyncio.to_thread(self._threads.shutdown)

    def _start(self, batch: list[Request]) -> asyncio.Future[list[Outcome]]:
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._threads, execute, batch, self.device)

    def _end_if_idle(self) -> None:
        if self._closed and not self.pending:
            self._threads.shutdown(wait=False)


async def _stopped(request: Request) -> None:
    """Waits for cancelled work: briefly, as it may be far from an op, or to the end of a step."""
    while request.job is not None and request.thread is not None:
        # Asked before the wait: work that is outside a step now has the whole wait to stop.
        stepping = _is_stepping(request)
        with suppress(asyncio.CancelledError):  # a second cancel must not expose half a step
            await asyncio.wait([request.job], timeout=_GRACE)
        if not stepping and not _is_stepping(request):
            return


def _is_stepping(request: Request) -> bool:
    return in_optimizer_step(sys._current_frames().get(request.thread or 0))
