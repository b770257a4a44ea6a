"""Which memory can be reached from outside the package, through NumPy or another process.

It may change or be read at any moment, so an op that touches it is never put off.
"""

from __future__ import annotations

from functools import partial
from typing import Any
from weakref import ref

from numpy import ndarray

exposed: dict[int, ref[Any]] = {}  # by the id of an owner, for as long as that lives


class _GpuBlock:
    """Stands for a block of CuPy's pool, to which there can be no weak reference."""


_FOREIGN = _GpuBlock()  # for all the memory on a GPU that is not the pool's
exposed[id(_FOREIGN)] = ref(_FOREIGN)


def is_array(data: Any) -> bool:
    """Whether what a tensor holds is NumPy's or CuPy's."""
    return type(data) is ndarray or hasattr(type(data), "__cuda_array_interface__")


def owner_of(array: Any) -> object:
    """What an array shares with all its relatives. NumPy points them all at one array."""
    if type(array) is ndarray:
        return base if type(base := array.base) is ndarray else array
    notes = getattr(array.data.mem, "__dict__", {"block": _FOREIGN})
    return notes.get("block") or notes.setdefault("block", _GpuBlock())


def expose(array: Any) -> Any:
    """Notes an array that has come from outside, or is about to go there."""
    if is_array(array) and (key := id(owner := owner_of(array))) not in exposed:
        exposed[key] = ref(owner, partial(exposed.pop, key))
    return array
