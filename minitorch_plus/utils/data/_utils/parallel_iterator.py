"""Loads batches in worker processes."""

from __future__ import annotations

import time
from collections import deque
from typing import TYPE_CHECKING, Any

from .loader_iterator import LoaderIterator
from .worker_error import rebuild_error
from .worker_loop import BATCH, ERROR
from .worker_pool import WorkerPool

if TYPE_CHECKING:
    from ..dataloader import DataLoader
    from .worker_handle import WorkerHandle


class ParallelIterator(LoaderIterator):
    """Keeps every worker ``prefetch_factor`` batches ahead.

    Tasks are first dealt in turn, and then a worker gets a new one whenever one of its batches is
    taken. Each answers in order, so a queue of who owes the next batch keeps the sampler's order,
    and the same batch always comes from the same worker and so from the same seed.
    """

    def __init__(self, loader: DataLoader[Any]) -> None:
        super().__init__(loader)
        pool = loader._pool
        if pool is None or not pool.is_open:
            pool = WorkerPool(loader, self._draw_base_seed())
        self._pool = pool
        self._persistent = loader.persistent_workers
        self._owing: deque[WorkerHandle] = deque()
        if self._persistent:
            loader._pool = pool
        try:
            self._pass = pool.start_pass(loader.timeout)
            for worker in pool.workers * pool.prefetch:
                self._assign(worker)
        except BaseException:
            pool.close()
            raise

    def _shutdown_workers(self) -> None:  # PyTorch's name, which programs call
        self._pool.close()

    def __del__(self) -> None:  # torch-geometric calls it by hand
        if hasattr(self, "_persistent") and not self._persistent:
            self._pool.close()

    def _assign(self, worker: WorkerHandle) -> None:
        try:
            indices = next(self._indices)
        except StopIteration:
            return
        worker.request(indices)
        self._owing.append(worker)

    def _next_batch(self) -> Any:
        while self._owing:
            self._check_pool()
            try:
                worker = self._wait()
                self._owing.remove(worker)
                kind, value = worker.replies.popleft()
                if kind in (BATCH, ERROR):  # otherwise its stream has ended
                    self._assign(worker)
            except BaseException:  # Ctrl-C too: a message may be half read
                self._pool.close()
                raise
            if not self._owing and not self._persistent:
                self._pool.close()
            if kind == BATCH:
                return value
            if kind == ERROR:
                raise rebuild_error(*value)
        if not self._persistent:
            self._pool.close()
        raise StopIteration

    def _check_pool(self) -> None:
        if not self._pool.is_open:
            raise RuntimeError("this pass's DataLoader workers have stopped; iterate afresh")
        if self._pool.passes != self._pass:
            raise RuntimeError(
                "a newer iterator has taken this DataLoader's persistent workers; "
                "use persistent_workers=False to run two passes at once"
            )

    def _wait(self) -> WorkerHandle:
        """The worker whose reply comes next, once it has arrived."""
        started = time.monotonic()
        candidates = [self._owing[0]] if self._loader.in_order else self._owing
        while True:
            for worker in candidates:
                if worker.replies:
                    return worker
            self._pool.receive(candidates, started, self._loader.timeout)
