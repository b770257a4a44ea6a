"""Tells a dataset which worker it is in."""

from __future__ import annotations

from typing import Any, NamedTuple

__all__ = ["WorkerInfo", "get_worker_info"]


class WorkerInfo(NamedTuple):
    """Describes one worker of a loader.

    Attributes:
        id: Which worker this is, from 0.
        num_workers: How many there are.
        seed: What its generators were seeded from.
        dataset: Its own copy of the dataset.
    """

    id: int
    num_workers: int
    seed: int
    dataset: Any


_current: WorkerInfo | None = None


def get_worker_info() -> WorkerInfo | None:
    """The ``id``, ``num_workers``, ``seed`` and ``dataset`` of this worker; None outside one.

    Example:
        >>> torch.utils.data.get_worker_info() is None
        True
    """
    return _current


def set_worker_info(info: WorkerInfo) -> None:
    """Marks this process as a worker."""
    global _current
    _current = info
