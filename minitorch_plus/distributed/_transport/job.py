"""Waits for communications, and ends the job when one of them can't finish.

Ranks tell each other three things on a communicator that nothing else uses. One whose time has
run out *asks* who is there; those that are waiting too answer that they are *here*; and the silent
ones are at fault. A rank whose program has ended says that it has *left*, and after how many
operations, so that nobody waits for it in vain.
"""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NoReturn

from .._dist_backend_error import DistBackendError
from .pending import Pending

_EAGER = 0.05  # seconds for which a wait only spins; after that it naps and reads notices
_NAP = 0.0005
_POLLS_PER_NAP = 20  # MPI moves data only while it is polled
_ROLL_CALL = 1.0  # seconds that ranks have to answer
_FLUSH = 0.2  # seconds for the launcher to pass on a last message

_let_others_run = getattr(os, "sched_yield", lambda: time.sleep(0))


class Job:
    """This process's place among all the ranks."""

    def __init__(self, mpi: Any) -> None:
        self.mpi = mpi
        self.rank: int = mpi.COMM_WORLD.rank
        self.size: int = mpi.COMM_WORLD.size
        self.groups: set[Any] = set()
        self.in_flight: list[Pending] = []
        self.failed = ""
        self._pid = os.getpid()
        self._lock = threading.RLock()
        self._counts: Counter[Hashable] = Counter()
        self._notices = mpi.COMM_WORLD.Dup()
        self._sent: list[Any] = []
        self._here: dict[int, str] = {}
        self._left: dict[int, Counter[Hashable]] = {}

    def count(self, key: Hashable) -> int:
        """Counts one more operation of a series, and gives its number."""
        self._counts[key] += 1
        return self._counts[key]

    def advance(self) -> None:
        """Moves every operation in flight along."""
        if self.failed:
            raise DistBackendError(self.failed)
        with self._lock:
            polled = self.in_flight[:]
            for pending in polled:
                try:
                    pending.advance()
                except RuntimeError as error:
                    self._fail(f"{pending.name} failed on rank {self.rank}: {error}")
                if pending.finished:
                    self.in_flight.remove(pending)
            listeners = [
                call for pending in polled if pending.finished for call in pending.listeners
            ]
        for call in listeners:
            call()

    def when_finished(self, pending: Pending, call: Callable[[], object]) -> None:
        """Calls a function once an operation has finished, which may be now."""
        with self._lock:
            if not pending.finished:
                pending.listeners.append(call)
                return
        call()

    def wait(self, pending: Pending, timeout: float) -> None:
        """Returns once the operation has finished, or raises with the ranks that prevent it."""
        start, polls = time.monotonic(), 0
        while True:
            self.advance()
            if pending.finished:
                return
            waited, polls = time.monotonic() - start, polls + 1
            if waited < _EAGER or polls % _POLLS_PER_NAP:
                _let_others_run()
                continue
            self._read_notices(pending.name)
            gone = [
                rank
                for rank, counts in self._left.items()
                if rank in pending.peers and counts[pending.key] < pending.number
            ]
            if gone:
                self._fail(
                    f"{pending.name} can't finish on rank {self.rank}: {_named(gone)} exited "
                    "without reaching it"
                )
            if waited > timeout:
                self._fail(
                    f"{pending.name} timed out after {timeout:g} s on rank {self.rank}: "
                    + self._roll_call(pending)
                )
            time.sleep(_NAP)

    def end_all_on_uncaught_errors(self) -> None:
        """Without this, a rank that raises would wait in MPI's shutdown, and the others for it."""
        previous = sys.excepthook

        def report(kind: type[BaseException], error: BaseException, traceback: Any) -> None:
            try:
                previous(kind, error, traceback)
            finally:
                if os.getpid() == self._pid:
                    self._abort(f"rank {self.rank} raised {kind.__name__}: {error}")

        sys.excepthook = report

    def leave(self) -> None:
        """Says that this rank's program has ended, and idles until all the others' have."""
        if os.getpid() != self._pid or self.mpi.Is_finalized():
            return
        try:
            self.advance()
            self._tell(range(self.size), "left", self._counts)
            while len(self._left) < self.size:
                self.advance()
                self._read_notices(None)
                time.sleep(10 * _NAP)
        except DistBackendError as error:
            self._abort(str(error))
        self.mpi.Request.waitall(self._sent)

    def _roll_call(self, pending: Pending) -> str:
        """Finds out who is holding an operation up."""
        peers = [rank for rank in pending.peers if rank != self.rank]
        self._tell(peers, "ask", None)
        end = time.monotonic() + _ROLL_CALL
        while time.monotonic() < end:
            self._read_notices(pending.name)
            time.sleep(_NAP)
        if silent := [rank for rank in peers if rank not in self._here]:
            return f"{_named(silent)} never reached it"
        return "the ranks are waiting for different things: " + ", ".join(
            f"rank {rank} is in {self._here[rank]}" for rank in peers
        )

    def _tell(self, ranks: Iterable[int], kind: str, detail: object) -> None:
        self._sent += [self._notices.isend((self.rank, kind, detail), rank) for rank in ranks]

    def _read_notices(self, waiting_in: str | None) -> None:
        while (message := self._notices.improbe()) is not None:
            rank, kind, detail = message.recv()
            if kind == "left":
                self._left[rank] = detail
            elif kind == "here":
                self._here[rank] = detail
            elif waiting_in is not None:
                self._tell([rank], "here", waiting_in)

    def _fail(self, message: str) -> NoReturn:
        self.failed = message
        raise DistBackendError(message) from None

    def _abort(self, message: str) -> None:
        with contextlib.suppress(OSError, ValueError):
            sys.stderr.write(f"{message}; ending the job\n")
            sys.stderr.flush()
            sys.stdout.flush()
        time.sleep(_FLUSH)
        self.mpi.COMM_WORLD.Abort(1)


def _named(ranks: list[int]) -> str:
    return ", ".join(f"rank {rank}" for rank in sorted(ranks))
