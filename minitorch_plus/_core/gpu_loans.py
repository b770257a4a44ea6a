"""Keeps memory from being reused while a stream may still be using it."""

from __future__ import annotations

import sys
import threading
from collections import deque
from collections.abc import Iterable
from typing import Any


class GpuLoans:
    """Blocks of CuPy's memory that were lent to streams other than their own.

    CuPy's pool hands a freed block straight to the next work of the stream that allocated it. So a
    lent block is held here. Once no one else holds it, an event is put in each borrower's queue,
    and when those are done the block is let go.
    """

    def __init__(self, cupy: Any) -> None:
        self._cupy, self._lock = cupy, threading.RLock()
        self._lent: dict[int, tuple[Any, set[Any]]] = {}  # by the block's id: it, and its borrowers
        self._returning: deque[tuple[Any, Any]] = deque()  # an event, and what is held until then
        self._alone = _references((object(), set()))

    def lend(self, block: Any, streams: Iterable[Any]) -> None:
        """Notes that some streams use a block."""
        if borrowers := set(streams) - {self.owner(block)}:
            with self._lock:
                self._lent.setdefault(id(block), (block, set()))[1].update(borrowers)

    def owner(self, block: Any) -> Any:
        """The stream that allocated a block."""
        return getattr(block, "stream", self._cupy.cuda.Stream.null)

    def users(self, block: Any) -> set[Any]:
        """A block's owner and borrowers."""
        return {self.owner(block), *self._lent.get(id(block), (None, ()))[1]}

    def hold(self, memory: Any, event: Any) -> None:
        """Keeps any memory, the host's too, until an event is done."""
        self._returning.append((event, memory))

    def collect(self, most: int | None = None) -> None:
        """Lets go of what has come back. It looks at ``most`` loans, those longest unseen."""
        if not (self._lent or self._returning):
            return
        with self._lock:
            for _ in range(min(len(self._lent), most or sys.maxsize)):
                loan = self._lent.pop(key := next(iter(self._lent)))
                if _references(loan) > self._alone:
                    self._lent[key] = loan
                    continue
                for stream in loan[1]:
                    with self._cupy.cuda.Device(_device_of(stream, loan[0])):
                        self.hold(loan[0], mark(self._cupy, stream))
            for _ in range(min(len(self._returning), most or sys.maxsize)):
                if not (held := self._returning.popleft())[0].done:
                    self._returning.append(held)


def mark(cupy: Any, stream: Any) -> Any:
    """An event after all that is queued on a stream of the current GPU."""
    return stream.record(cupy.cuda.Event(disable_timing=True))


def _references(loan: tuple[Any, set[Any]]) -> int:
    return sys.getrefcount(loan[0])


def _device_of(stream: Any, block: Any) -> int:
    """CuPy has one object for the default streams of all GPUs."""
    return int(block.device_id if stream.device_id < 0 else stream.device_id)
