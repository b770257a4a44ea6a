"""The loader's end of one worker."""

from __future__ import annotations

import contextlib
import signal
from collections import deque
from collections.abc import Callable
from typing import Any

from .batch_channel import BatchChannel
from .worker import WorkerInfo
from .worker_error import describe_error
from .worker_loop import ERROR, FETCH, REWIND, STOP, run_worker


class WorkerHandle:
    """Starts a worker, sends it tasks, and collects its replies, which come in the same order.

    Attributes:
        replies: Those that have been read, as ``(kind, value)``.
        unanswered: The number of tasks whose replies have not.
    """

    def __init__(
        self,
        context: Any,
        info: WorkerInfo,
        init_fn: Callable[[int], None] | None,
        job: tuple[Any, ...],
        prefetch: int,
    ) -> None:
        self.id = info.id
        self.replies: deque[tuple[str, Any]] = deque()
        self.unanswered = 0
        self.pipe, far_end = context.Pipe()
        self._channel = BatchChannel(prefetch)
        self.process = context.Process(
            target=run_worker,
            args=(far_end, self._channel, info, init_fn, job),
            name=f"DataLoader worker {info.id}",
            daemon=True,
        )
        with far_end:
            self.process.start()

    def request(self, indices: Any) -> None:
        """Asks for a batch."""
        self._send(FETCH, indices)
        self.unanswered += 1

    def rewind(self) -> None:
        """Starts a new pass."""
        self._send(REWIND)

    def _send(self, order: str, indices: Any = None) -> None:
        with contextlib.suppress(ConnectionError):  # a death is reported when its reply is due
            self.pipe.send((order, indices))

    def receive(self) -> None:
        """Reads one reply."""
        try:
            message = self.pipe.recv_bytes()
        except (EOFError, OSError):
            raise self.death() from None
        self.unanswered -= 1
        try:
            self.replies.append(self._channel.unpack(message))
        except Exception as error:
            self.replies.append((ERROR, describe_error(error, self.id)))

    def death(self) -> RuntimeError:
        """The error that reports this worker's death."""
        self.process.join(1)
        code = self.process.exitcode
        how = f"with exit code {code}"
        if code is not None and code < 0:
            how = f"by signal {-code} ({signal.strsignal(-code)})"
        return RuntimeError(
            f"DataLoader worker {self.id} (pid {self.process.pid}) exited unexpectedly, {how}; "
            "num_workers=0 may show why"
        )

    def ask_to_stop(self) -> None:
        """The worker drops its waiting tasks, and exits once its current one is done."""
        self._send(STOP)
        self.pipe.close()

    def destroy(self) -> None:
        """Kills the worker if it is still there, and frees all that it held."""
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()
        self._channel.close()
        self.replies.clear()
