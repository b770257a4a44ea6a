"""Orders the work of CuPy's streams. Each thread has a current one for each GPU, and ops use it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .gpu import activate, device_count, memory
from .gpu_loans import mark

# For each GPU, the streams that have been current. It is empty while only default ones have.
streams_in_use: dict[int, set[Any]] = {}


def current_streams() -> list[Any]:
    """This thread's stream for each GPU."""
    return list(map(memory().cupy.cuda.get_current_stream, range(device_count())))


def use(gpu: int, stream: Any) -> None:
    """Makes a stream the current one of its GPU, in this thread."""
    cupy = activate(gpu)
    if stream.ptr:
        streams_in_use.setdefault(gpu, {cupy.cuda.Stream.null}).add(stream)
    stream.use()


def order(gpu: int, first: Any, later: Iterable[Any]) -> None:
    """Makes the future work of some streams of a GPU wait for all that ``first`` has queued."""
    if waiting := set(later) - {first}:
        event = mark(activate(gpu), first)
        for stream in waiting:
            stream.wait_event(event)


def order_gpus(first: int, later: int) -> None:
    """Makes the current stream of one GPU wait for that of another, and makes that GPU current."""
    cupy = activate(first)
    event = mark(cupy, cupy.cuda.get_current_stream())
    activate(later).cuda.get_current_stream().wait_event(event)


def hand_over(old: Any, new: Any) -> None:
    """A tensor changes arrays. The program can't know, so it has ordered its streams for one."""
    if hasattr(old, "indices"):  # it is sparse
        hand_over(old.indices, new.indices)
        old, new = old.values, new.values
    loans, current = memory().loans, current_streams()[old.device.id]
    loans.lend(new.data.mem, loans.users(old.data.mem))
    loans.lend(old.data.mem, [current])


def publish(old: Any) -> None:
    """A mere read has copied a tensor out of an array, so any stream may be reading either."""
    gpu = old.device.id
    memory().loans.lend(old.data.mem, streams := tuple(streams_in_use.get(gpu, ())))
    order(gpu, current_streams()[gpu], streams)
