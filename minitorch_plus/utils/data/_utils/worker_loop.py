"""What a worker process does."""

from __future__ import annotations

import ctypes
import multiprocessing
import os
import pickle
import queue
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from ...._kernels.threads import set_num_threads
from ...._ops.exports import manual_seed
from . import worker
from .batch_channel import BatchChannel
from .fetcher import Fetcher
from .worker_error import describe_error

FETCH, REWIND, STOP = "fetch", "rewind", "stop"  # the loader's orders
BATCH, ERROR, ENDED = "batch", "error", "ended"  # a worker's replies, one to each FETCH

PATROL_SECONDS = 0.5  # how often each side makes sure that the other is alive


def run_worker(
    pipe: Any,
    channel: BatchChannel,
    info: worker.WorkerInfo,
    init_fn: Callable[[int], None] | None,
    job: tuple[Any, ...],
) -> None:
    """Answers the loader's orders until it says to stop, or dies."""
    # Ctrl-C reaches every process of the terminal. It is the loader's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    orders: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
    stopping = threading.Event()
    threading.Thread(target=_listen, args=(pipe, orders, stopping), daemon=True).start()

    setup_error, fetch = None, None
    try:
        _set_up(info, init_fn)
    except Exception as error:
        setup_error = describe_error(error, info.id)
    while True:
        order, indices = orders.get()
        if stopping.is_set():
            return
        if order == REWIND:
            fetch = None
            continue
        try:
            if setup_error is not None:
                message = channel.pack((ERROR, setup_error))
            else:
                fetch = fetch or Fetcher(info.dataset, *job)
                message = channel.pack((BATCH, fetch(indices)))
        except StopIteration:
            message = channel.pack((ENDED, None))
        except Exception as error:
            message = channel.pack((ERROR, describe_error(error, info.id)))
        try:
            pipe.send_bytes(message)
        except OSError:
            return


def _set_up(info: worker.WorkerInfo, init_fn: Callable[[int], None] | None) -> None:
    set_num_threads(1)
    _keep_freed_memory()
    random.seed(info.seed)
    manual_seed(info.seed)
    # The same seed would give NumPy the same Mersenne Twister stream as ours, so it is hashed.
    high, low = divmod(info.seed - info.id, 1 << 32)
    np.random.seed(np.random.SeedSequence([info.id, low, high, 0]).generate_state(4))
    worker.set_worker_info(info)
    if init_fn is not None:
        init_fn(info.id)


def _keep_freed_memory() -> None:
    """Stops glibc from giving a batch's samples back to the system, to fault them in again."""
    trim_threshold, mmap_threshold = -1, -3  # the numbers of malloc's options
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(mmap_threshold, 32 << 20)
        mallopt(trim_threshold, 256 << 20)


def _listen(pipe: Any, orders: queue.SimpleQueue[Any], stopping: threading.Event) -> None:
    """Reads orders as they come, so the loader never blocks on a write, and watches the loader."""
    parent, parent_id = multiprocessing.parent_process(), os.getppid()
    try:
        while parent is not None and parent.is_alive() and os.getppid() == parent_id:
            if stopping.is_set():
                parent.join(PATROL_SECONDS)
            elif pipe.poll(PATROL_SECONDS):
                order = pickle.loads(pipe.recv_bytes())
                if order[0] == STOP:
                    stopping.set()
                orders.put(order)
    except (EOFError, ConnectionError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)  # at once, even if the dataset is stuck
