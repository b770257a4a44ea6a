"""Starts, watches and stops a loader's workers."""

from __future__ import annotations

import multiprocessing
import multiprocessing.util
import os
import time
from collections.abc import Iterable
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any

from .worker import WorkerInfo
from .worker_handle import WorkerHandle
from .worker_loop import PATROL_SECONDS

if TYPE_CHECKING:
    from ..dataloader import DataLoader

GRACE_SECONDS = 2.0  # for a worker to finish its batch, before it is killed


class WorkerPool:
    """The workers stop on ``close``, when the last reference to the pool goes, or at exit."""

    def __init__(self, loader: DataLoader[Any], base_seed: int) -> None:
        self.workers: list[WorkerHandle] = []
        self.prefetch: int = loader.prefetch_factor or 2
        self.passes = 0
        self._owner = os.getpid()
        # Unlike weakref.finalize, this does nothing in a forked child.
        self.close = multiprocessing.util.Finalize(self, _stop, (self.workers,), exitpriority=10)
        context = loader.multiprocessing_context or multiprocessing.get_context()
        job = loader.collate_fn, loader._auto_collation, loader.drop_last
        try:
            for index in range(loader.num_workers):
                info = WorkerInfo(index, loader.num_workers, base_seed + index, loader.dataset)
                self.workers.append(
                    WorkerHandle(context, info, loader.worker_init_fn, job, self.prefetch)
                )
        except BaseException:
            self.close()
            raise

    @property
    def is_open(self) -> bool:
        """Whether this process can still use the workers."""
        return self._owner == os.getpid() and bool(self.close.still_active())

    def start_pass(self, timeout: float) -> int:
        """Drops what an unfinished pass left, rewinds the workers, and numbers the new pass."""
        for worker in self.workers:
            while worker.unanswered:
                self.receive([worker], time.monotonic(), timeout)
            worker.replies.clear()
            worker.rewind()
        self.passes += 1
        return self.passes

    def receive(self, wanted: Iterable[WorkerHandle], started: float, timeout: float) -> None:
        """Waits for a reply from one of some workers. The death of any worker is an error."""
        by_pipe = {worker.pipe: worker for worker in wanted}
        sentinels = [worker.process.sentinel for worker in self.workers]
        while True:
            left = started + timeout - time.monotonic() if timeout else PATROL_SECONDS
            ready = wait([*by_pipe, *sentinels], min(max(left, 0), PATROL_SECONDS))
            for pipe, worker in by_pipe.items():
                if pipe in ready:
                    worker.receive()
                    return
            for worker in self.workers:
                if not worker.process.is_alive():
                    raise worker.death()
            if left <= 0:
                raise RuntimeError(f"DataLoader timed out after {timeout} seconds")


def _stop(workers: list[WorkerHandle]) -> None:
    try:
        for worker in workers:
            worker.ask_to_stop()
        deadline = time.monotonic() + GRACE_SECONDS
        for worker in workers:
            worker.process.join(max(deadline - time.monotonic(), 0))
    finally:
        for worker in workers:
            worker.destroy()
