"""The state of the pretended machine."""

import ctypes
import threading

import numpy as np

GPUS = 2
computes = True  # or else it only counts
tallies = []  # those that are being kept


class _Thread(threading.local):
    device = 0
    last_note = None


thread = _Thread()


def note(field, entry):
    """Adds an entry to a list of each open tally."""
    thread.last_note = entry
    for tally in tallies:
        getattr(tally, field).append(entry)


def capacity():
    """The bytes of each GPU. Those that are only counted are never touched."""
    return (4 if computes else 80) << 30


def memory(address, count, dtype):
    """The elements at an address, as an array."""
    size = count * np.dtype(dtype).itemsize
    return np.frombuffer((ctypes.c_char * size).from_address(address), "u1").view(dtype)
