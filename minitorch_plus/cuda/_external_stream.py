"""A stream that another library made."""

from __future__ import annotations

from types import SimpleNamespace

from .._core import gpu
from .._core.device import DeviceLike
from ._devices import gpu_of
from ._stream import Stream


class ExternalStream(Stream):
    """A stream that another library made, and must keep alive.

    Args:
        stream_ptr: The address of its ``cudaStream_t``.
        device: Its GPU; by default, the current one.
    """

    def __init__(self, stream_ptr: int, device: DeviceLike | None = None) -> None:
        self.device = gpu_of(device)
        foreign = SimpleNamespace(__cuda_stream__=lambda: (0, stream_ptr))
        self._queue = gpu.require_cupy().cuda.Stream.from_external(foreign)
