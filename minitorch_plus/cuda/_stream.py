"""A queue of work for a GPU."""

from __future__ import annotations

import functools
import itertools
import threading
from collections.abc import Iterator
from typing import Any, Self

from .._core import gpu, gpu_streams, state
from .._core.device import DeviceLike, device as Device
from .._dispatch.deferring import settle_all
from .._kernels.cuda.faults import raise_pending
from .._transforms.stream_relay import start_noting_streams
from ._devices import gpu_of, index_of
from ._event import Event

POOL_SIZE = 32  # each stream keeps memory of its own, so their number is bounded
_entered = threading.local()


class Stream:
    """A queue of work for a GPU. Its ops run in order, and beside those of other streams.

    Inside ``with stream:``, it is the current stream and its GPU is the current GPU. Streams are
    dealt in turn from 32 for each GPU and priority.

    Args:
        device: The GPU; by default, the current one.
        priority: Lower numbers go first. One beyond the GPU's range counts as the nearest in it.

    Attributes:
        device: The stream's GPU.
    """

    device: Device

    def __init__(self, device: DeviceLike | None = None, priority: int = 0) -> None:
        self.device = gpu_of(device)
        self._queue = next(_pool(self.device_index, min(priority, 0)))()

    @property
    def device_index(self) -> int:
        """The index of the stream's GPU."""
        return self.device.index or 0

    @property
    def cuda_stream(self) -> int:
        """The address of the ``cudaStream_t``, for other libraries; 0 for the default stream."""
        return int(self._queue.ptr)

    @property
    def priority(self) -> int:
        """The priority that the GPU gave it."""
        return int(self._activated().priority)

    def wait_event(self, event: Event) -> None:
        """Makes this stream's future work wait for an event. The host does not wait."""
        event.wait(self)

    def wait_stream(self, stream: Stream) -> None:
        """Makes this stream's future work wait for all that another has queued so far."""
        self.wait_event(stream.record_event())

    def record_event(self, event: Event | None = None) -> Event:
        """Puts an event, by default a new one, after all that is queued, and returns it."""
        event = event or Event()
        event.record(self)
        return event

    def query(self) -> bool:
        """Whether all the queued work is done."""
        return bool(self._activated().done)

    def synchronize(self) -> None:
        """Waits for all the queued work."""
        self._activated().synchronize()
        raise_pending(self.device_index, self._queue)

    def _activated(self) -> Any:
        """CuPy's stream. Its default one is that of whichever GPU is current."""
        settle_all()
        gpu.activate(self.device_index)
        return self._queue

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.cuda_stream

    def __enter__(self) -> Self:
        before = current_stream(self.device), state.current_gpu
        set_stream(self)
        self._queue.__enter__()  # or a `with` of CuPy's inside this one would end on the default
        vars(_entered).setdefault("stack", []).append(before)
        return self

    def __exit__(self, *exception: object) -> None:
        stream, current_gpu = _entered.stack.pop()
        self._queue.__exit__()
        set_stream(stream)
        gpu.activate(current_gpu)
        state.current_gpu = current_gpu

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stream) and (self.device, self._queue) == (
            other.device,
            other._queue,
        )

    def __hash__(self) -> int:
        return hash((self.device, self._queue))

    def __repr__(self) -> str:
        return f"<torch.cuda.Stream device={self.device} cuda_stream={self.cuda_stream:#x}>"


@functools.cache
def _pool(index: int, priority: int) -> Iterator[Any]:
    """Goes round functions that each make one stream, and from then on return it."""

    def make() -> Any:
        return gpu.activate(index).cuda.Stream(non_blocking=True, priority=priority)

    return itertools.cycle([functools.cache(make) for _ in range(POOL_SIZE)])


def _wrapping(queue: Any, device: DeviceLike | None) -> Stream:
    stream = Stream.__new__(Stream)
    stream.device, stream._queue = gpu_of(device), queue
    return stream


def current_stream(device: DeviceLike | None = None) -> Stream:
    """The stream on which this thread queues a GPU's ops."""
    index = index_of(device)
    return _wrapping(gpu_streams.current_streams()[index], index)


def default_stream(device: DeviceLike | None = None) -> Stream:
    """The stream of a GPU with which every thread starts."""
    return _wrapping(gpu.require_cupy().cuda.Stream.null, device)


def set_stream(stream: Stream | None) -> None:
    """Makes a stream and its GPU the current ones of this thread. None changes nothing."""
    if stream is None:
        return
    if not isinstance(stream, Stream):
        raise TypeError(f"expected a cuda.Stream, but got {stream!r}")
    settle_all()
    if stream.cuda_stream:
        start_noting_streams()
    gpu_streams.use(stream.device_index, stream._queue)
    state.current_gpu = stream.device_index


def is_current_stream_capturing() -> bool:
    """Whether CuPy is capturing the current stream's work in a CUDA graph; False with no GPU."""
    return bool(gpu.device_count() and current_stream()._activated().is_capturing())
