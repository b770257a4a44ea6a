"""Waits for several futures at once."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Any

from ._future import Future


def collect_all(futures: Iterable[Future[Any]]) -> Future[list[Future[Any]]]:
    """A future of the list of these futures. It is done when all are, or when one has failed."""
    parts = list(futures)
    if not all(isinstance(part, Future) for part in parts):
        raise RuntimeError(f"expected futures, but got {parts}")
    whole: Future[list[Future[Any]]] = Future()
    whole._drive = lambda to_the_end: [part._drive(to_the_end) for part in parts]
    lock, missing = threading.Lock(), len(parts)

    def arrive(part: Future[Any]) -> None:
        nonlocal missing
        with lock:
            if not missing:
                return
            missing = missing - 1 if part._error is None else 0
            if missing:
                return
        whole._finish(parts, part._error)

    for part in parts:
        part.add_done_callback(arrive)
    if not parts:
        whole.set_result(parts)
    return whole


def wait_all(futures: Iterable[Future[Any]]) -> list[Any]:
    """The values of these futures, once all are done. It raises the first error among them."""
    return [future.wait() for future in collect_all(futures).wait()]
