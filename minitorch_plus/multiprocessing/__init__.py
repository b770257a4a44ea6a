"""Python's ``multiprocessing``, with ``spawn``.

A tensor reaches another process as a copy, unless ``share_memory_()`` was called on it first.
"""

import multiprocessing as _standard
from typing import Any as _Any

from .process_context import ProcessContext
from .process_exited_exception import ProcessExitedException
from .process_raised_exception import ProcessRaisedException
from .spawn import spawn, start_processes

__all__ = [
    "ProcessContext",
    "ProcessExitedException",
    "ProcessRaisedException",
    "get_all_sharing_strategies",
    "get_sharing_strategy",
    "set_sharing_strategy",
    "spawn",
    "start_processes",
]

_strategy = "file_descriptor"


def get_all_sharing_strategies() -> set[str]:
    """The names that ``set_sharing_strategy`` accepts."""
    return {"file_descriptor", "file_system"}


def get_sharing_strategy() -> str:
    """The name last given to ``set_sharing_strategy``."""
    return _strategy


def set_sharing_strategy(new_strategy: str) -> None:
    """A hint with no effect: shared tensors always travel as file descriptors."""
    global _strategy
    if new_strategy not in get_all_sharing_strategies():
        raise AssertionError(f"unknown sharing strategy {new_strategy!r}")
    _strategy = new_strategy


def __getattr__(name: str) -> _Any:
    if name.startswith("_") or not hasattr(_standard, name):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    return getattr(_standard, name)
