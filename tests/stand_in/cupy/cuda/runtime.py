"""The calls of the CUDA runtime that CuPy passes on."""

from .. import _machine, _pool


def getDeviceCount():
    return _machine.GPUS


def getDevice():
    return _machine.current_device()


def setDevice(device):
    _machine.set_device(device)


def deviceSynchronize():
    _machine.transfers.append(("wait", "the device"))


def memGetInfo():
    return _pool.CAPACITY - _pool.get_default_memory_pool().total_bytes(), _pool.CAPACITY


def getDeviceProperties(device):
    return {
        "name": b"Stand-in for a GPU",
        "major": 8,
        "minor": 0,
        "totalGlobalMem": _pool.CAPACITY,
        "multiProcessorCount": 1,
    }
