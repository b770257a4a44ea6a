"""Runs one function in several new processes."""

from __future__ import annotations

import multiprocessing
import sys
import traceback
from collections.abc import Callable, Sequence
from typing import Any

from .process_context import ProcessContext


def spawn(
    fn: Callable[..., Any],
    args: Sequence[Any] = (),
    nprocs: int = 1,
    join: bool = True,
    daemon: bool = False,
    start_method: str = "spawn",
) -> ProcessContext | None:
    """Calls ``fn(index, *args)`` in each of ``nprocs`` processes.

    With ``join``, it waits for them, and if one fails it stops the rest and raises. Otherwise it
    returns their context.
    """
    context: Any = multiprocessing.get_context(start_method)
    processes, pipes = [], []
    for index in range(nprocs):
        receiver, sender = context.Pipe(duplex=False)
        with sender:
            process = context.Process(target=_work, args=(fn, index, args, sender), daemon=daemon)
            process.start()
        processes.append(process)
        pipes.append(receiver)
    group = ProcessContext(processes, pipes)
    if not join:
        return group
    while not group.join():
        pass
    return None


start_processes = spawn


def _work(fn: Callable[..., Any], index: int, args: Sequence[Any], errors: Any) -> None:
    try:
        fn(index, *args)
    except Exception:
        errors.send(traceback.format_exc())
        sys.exit(1)
