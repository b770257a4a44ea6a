"""Python's objects and NumPy's arrays, as native code sees them. It must hold the GIL."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..language import Pointer, Value, Variable, loop, select, when
from ..language.system import call
from ..language.trace import I32, I64, VOID
from .links import link

# Byte offsets in NumPy 2's C structures for an array and for a dtype.
_HEAD = object.__basicsize__
TYPE, DATA, BASE, DTYPE, FLAGS = _HEAD - 8, _HEAD, _HEAD + 32, _HEAD + 40, _HEAD + 48
KIND, BYTE_ORDER, ITEMSIZE = _HEAD + 8, _HEAD + 10, _HEAD + 24


def field(python_object: Value, offset: int, element: Any = I64) -> Value:
    return Pointer.at(python_object + offset, element)[0].to(I64)


def has_type(python_object: Value, name: str) -> Value:
    """Whether its type is just the one that is linked by this name."""
    return field(python_object, TYPE).equals(link(name))


def items_of(argument: Value) -> Iterator[Value]:
    """The items of a list, or else the argument itself."""
    count, is_list = Variable(1), has_type(argument, "list")
    with when(is_list):
        count.value = call(link("PyList_Size"), I64, argument)
    for index in loop(count.value):
        item = Variable(argument)
        with when(is_list):
            item.value = call(link("PyList_GetItem"), I64, argument, index)
        yield item.value


def owner_of(array: Value) -> Value:
    """As in ``exposure``: the array that its relatives point at."""
    owner, base = Variable(array), field(array, BASE)
    with when(base.differs(0)), when(has_type(base, "ndarray")):
        owner.value = base
    return owner.value


def block_of(owner: Value) -> Value:
    """What holds an owner's memory: a block of the buffer pool, say, or else the owner itself."""
    return select(field(owner, BASE).differs(0), field(owner, BASE), owner)


def is_exposed(owner: Value) -> Value:
    """Whether ``exposure`` knows this array."""
    key = call(link("PyLong_FromVoidPtr"), I64, owner)
    found = Variable(True)
    with when(key.differs(0)):
        found.value = call(link("PyDict_Contains"), I32, link("exposed"), key).to(I64).differs(0)
        call(link("Py_DecRef"), VOID, key)
    return found.value


def arrays_look_as_expected() -> bool:
    """Whether the offsets above hold for this Python and NumPy."""
    probe = np.zeros(2, np.float32)[:]

    def read(owner: object, offset: int, kind: Any = ctypes.c_int64) -> int:
        return int(kind.from_address(id(owner) + offset).value)

    return (
        (read(probe, TYPE), read(probe, DATA)) == (id(np.ndarray), probe.ctypes.data)
        and (read(probe, BASE), read(probe, DTYPE)) == (id(probe.base), id(probe.dtype))
        and read(probe, FLAGS, ctypes.c_int) == probe.flags.num
        and (read(probe.dtype, KIND, ctypes.c_byte), read(probe.dtype, ITEMSIZE)) == (ord("f"), 4)
    )
