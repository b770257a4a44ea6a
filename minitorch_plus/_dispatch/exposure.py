"""Which memory can be reached from outside the package, through NumPy or another process.

It may change or be read at any moment, so the compiler never puts off an op that touches it.
"""

from __future__ import annotations

from functools import partial
from typing import Any
from weakref import ref

from .._core import Array

exposed: dict[int, ref[Any]] = {}  # by the id of an owner, for as long as that lives


def owner_of(array: Array) -> Array:
    """The array that NumPy points this one and all its relatives at."""
    base: Any = array.base
    return base if type(base) is type(array) else array


def expose(array: Any) -> Any:
    """Notes an array that has come from outside, or is about to go there."""
    if hasattr(array, "base") and (key := id(owner := owner_of(array))) not in exposed:
        exposed[key] = ref(owner, partial(exposed.pop, key))
    return array
