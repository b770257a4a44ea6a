"""The calls of ``cupy_backends.cuda.api.runtime``. Any other one fails, as it finds no driver."""

import ctypes
import itertools

from cupy_backends.cuda.api import runtime as real

from . import allocations, machine
from .allocations import PINNED
from .event import Event
from .machine import note, thread
from .stream import Stream

INVALID_VALUE, NO_MEMORY, INVALID_DEVICE, INVALID_HANDLE, NOT_READY = 1, 2, 101, 400, 600
MULTIPROCESSORS, SHARED_BYTES, MOST_SHARED_BYTES = 132, 48 << 10, 227 << 10
_ATTRIBUTES = {
    75: 9,  # the major compute capability, which CuPy does not name
    real.cudaDevAttrMultiProcessorCount: MULTIPROCESSORS,
    real.cudaDevAttrWarpSize: 32,
    real.cudaDevAttrMaxThreadsPerBlock: 1024,
    real.cudaDevAttrMaxThreadsPerMultiProcessor: 2048,
    real.cudaDevAttrMaxSharedMemoryPerBlock: SHARED_BYTES,
    real.cudaDevAttrMaxSharedMemoryPerBlockOptin: MOST_SHARED_BYTES,
}
_default_streams = [Stream(device) for device in range(machine.GPUS)]
_streams, _events, _handles = {}, {}, itertools.count(16, 16)


def require(condition, status):
    if not condition:
        raise real.CUDARuntimeError(status)


def stream_of(handle, device=None):
    """The stream with a handle. 0, 1 and 2 name the default one of a GPU, or of the current GPU."""
    require(handle <= 2 or handle in _streams, INVALID_HANDLE)
    return _streams.get(handle) or _default_streams[thread.device if device is None else device]


def current_stream():
    from cupy.cuda import get_current_stream

    return stream_of(get_current_stream().ptr)


# Devices


def _ensure_context():
    pass


def driverGetVersion():
    return real.runtimeGetVersion()


def getDeviceCount():
    return machine.GPUS


def getDevice():
    return thread.device


def setDevice(device):
    require(0 <= device < machine.GPUS, INVALID_DEVICE)
    thread.device = device


def deviceGetAttribute(attribute, device):
    return _ATTRIBUTES.get(attribute, 0)


def getDeviceProperties(device):
    require(0 <= device < machine.GPUS, INVALID_DEVICE)
    return {
        "name": b"Mock GPU",
        "major": 9,
        "minor": 0,
        "warpSize": 32,
        "totalGlobalMem": machine.capacity(),
        "multiProcessorCount": MULTIPROCESSORS,
        "sharedMemPerBlock": SHARED_BYTES,
        "sharedMemPerBlockOptin": MOST_SHARED_BYTES,
    }


def deviceCanAccessPeer(device, peer):
    return 0


def deviceSynchronize():
    note("waits", "the device")
    finish(thread.device)


def finish(device=None):
    for stream in [*_default_streams, *_streams.values()]:
        if device in (None, stream.device):
            stream.run()


# Memory


def memGetInfo():
    return machine.capacity() - allocations.used(thread.device), machine.capacity()


def malloc(size):
    require(0 <= size <= memGetInfo()[0], NO_MEMORY)
    note("allocations", size)
    return allocations.allocate(size, thread.device)


def hostAlloc(size, flags):
    return allocations.allocate(size, PINNED)


def free(address):
    note("waits", "freeing")
    finish()
    allocations.release(address)


freeHost = free


def pointerGetMemoryType(address):
    return {None: 0, PINNED: 1}.get(allocations.owner(address), 2)


def pointerGetAttributes(address):
    kind = pointerGetMemoryType(address)
    device = {0: -2, 1: 0, 2: allocations.owner(address)}[kind]
    return real.PointerAttributes(device, address * (kind > 0), address * (kind < 2), kind)


def memsetAsync(address, value, size, stream):
    note("memsets", size)
    stream_of(stream).add(ctypes.memset, address, value, size)


def memset(address, value, size):
    memsetAsync(address, value, size, 0)


def memcpyAsync(target, source, size, kind, stream):
    """Only a copy with the host's pinned memory, or with none of it, is left in the queue."""
    queue, (into, out_of) = stream_of(stream), map(pointerGetMemoryType, (target, source))
    note("copies", ("to host" if into < 2 else "to device" if out_of < 2 else "on device", size))
    require(abs(target - source) >= size, INVALID_VALUE)  # with an overlap, anything may happen
    if not machine.computes and into < 2:
        ctypes.memset(target, 0, size)
    elif machine.computes:
        queue.add(
            ctypes.memmove, target, source if out_of else ctypes.string_at(source, size), size
        )
    if not into:
        note("waits", "a copy")
        queue.run()


def memcpy(target, source, size, kind):
    memcpyAsync(target, source, size, kind, 0)
    if pointerGetMemoryType(target) and {*map(pointerGetMemoryType, (target, source))} != {2}:
        streamSynchronize(0)


def memcpyPeerAsync(target, target_device, source, source_device, size, stream):
    memcpyAsync(target, source, size, real.memcpyDefault, stream)


# Streams and events


def streamCreateWithPriority(flags, priority):
    """A stream that takes turns with the default one is here the default one."""
    is_free = flags & real.streamNonBlocking
    stream = Stream(thread.device, min(max(priority, -5), 0)) if is_free else stream_of(0)
    _streams[handle := next(_handles)] = stream
    return handle


def streamDestroy(stream):
    pass  # its work must still be done


def streamGetPriority(stream):
    return stream_of(stream).priority


def streamGetFlags(stream):
    return int(stream_of(stream) not in _default_streams)


def streamIsCapturing(stream):
    return False


def streamQuery(stream):
    queue = stream_of(stream)
    return 0 if queue.poll(queue.queued) else NOT_READY


def streamSynchronize(stream):
    if thread.last_note != "a copy":  # CuPy follows that with this, and it is all one wait
        note("waits", "a stream")
    thread.last_note = None
    stream_of(stream).run()


def streamWaitEvent(stream, event, flags=0):
    point = _events[event]
    if point.stream is not None:
        stream_of(stream).add(point.stream.run, point.place)


def eventCreateWithFlags(flags):
    _events[handle := next(_handles)] = Event(thread.device)
    return handle


def eventDestroy(event):
    del _events[event]


def eventRecord(event, stream):
    require(_events[event].device == stream_of(stream).device, INVALID_HANDLE)
    _events[event].record(stream_of(stream))


def eventQuery(event):
    point = _events[event]
    return 0 if point.stream is None or point.stream.poll(point.place) else NOT_READY


def eventSynchronize(event):
    note("waits", "an event")
    if (point := _events[event]).stream is not None:
        point.stream.run(point.place)


def eventElapsedTime(start, end):
    require(eventQuery(start) == eventQuery(end) == 0, NOT_READY)
    return (_events[end].time - _events[start].time) * 1000
