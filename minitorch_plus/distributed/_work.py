"""A communication in progress."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

from .._core.arrays import quiet
from .._dispatch import Tensor
from ..futures import Future

if TYPE_CHECKING:
    from ._transport.job import Job
    from ._transport.pending import Pending


class Work:
    """What ``async_op=True``, ``isend`` and ``irecv`` return.

    Leave the tensors alone until ``wait`` has returned, or ``is_completed`` has said True.
    """

    def __init__(self, job: Job, pending: Pending, timeout: float) -> None:
        self._job, self._pending, self._timeout = job, pending, timeout
        self._source = -1
        self._outputs: list[Tensor] = []
        job.in_flight.append(pending)

    def _then(self, step: Callable[[], object]) -> Work:
        """Adds something to do once the data has arrived."""
        self._pending.afterwards.append(lambda: quiet().run(step))
        return self

    def _result(self, async_op: bool, *outputs: Tensor) -> Work | None:
        self._outputs = list(outputs)
        if async_op:
            return self
        self.wait()
        return None

    def is_completed(self) -> bool:
        """Moves the communication along without blocking, and says whether it has finished."""
        self._job.advance()
        return self._pending.finished

    def wait(self, timeout: timedelta | None = None) -> bool:
        """Blocks until the results are in place, for at most ``timeout`` or else the group's.

        Raises:
            DistBackendError: If the time runs out, or a rank that is needed has left the job.
        """
        self._job.wait(self._pending, timeout.total_seconds() if timeout else self._timeout)
        return True

    def result(self) -> list[Tensor]:
        """The tensors that this rank's results are in, once they have arrived."""
        self.wait()
        return self._outputs

    def get_future(self) -> Future[list[Tensor]]:
        """A future of ``result()``. Waiting for it, or for one made from it, moves the work on."""
        future: Future[list[Tensor]] = Future()
        future._drive = lambda to_the_end: self.wait() if to_the_end else self.is_completed()
        self._job.when_finished(self._pending, lambda: future.set_result(self._outputs))
        return future

    def source_rank(self) -> int:
        """The rank, within the group, that a finished ``irecv`` heard from."""
        if self._source < 0:
            raise RuntimeError("source_rank() is known only for an irecv that has finished")
        return self._source
