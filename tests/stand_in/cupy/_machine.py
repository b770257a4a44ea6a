"""The state of the pretended machine."""

import threading

GPUS = 2
transfers = []  # ("to host" | "to device" | "wait", what did it)
linalg_errors = "ignore"
_thread = threading.local()


def current_device():
    return getattr(_thread, "device", 0)


def set_device(index):
    if not 0 <= index < GPUS:
        raise RuntimeError("cudaErrorInvalidDevice: invalid device ordinal")
    _thread.device = index
