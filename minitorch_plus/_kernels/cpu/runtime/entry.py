"""The door from Python to a kernel: a built-in function that checks and unpacks its arguments.

It is called as ``launch(board, scratch, tasks, *arguments)``, and its ``self`` is an int64 array
that describes the kernel: its address, how many parameters it has, and three words for each.
ctypes would do, but takes about a microsecond for each array.
"""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..language import Pointer, Value, Variable, loop, when
from ..language.parameters import Parameter
from ..language.system import call, stack_words
from ..language.trace import F64, I8, I32, I64, VOID, Trace, builder
from . import compiler, links, scheduling
from .compiler import c_function
from .links import link

MAX_PARAMETERS = 64
METH_FASTCALL = 0x80
INTEGER, FLOAT = 1, 2  # in place of an array's kind

# Byte offsets in NumPy 2's C structures for an array and for a dtype.
_HEAD = object.__basicsize__
TYPE, DATA, DTYPE, FLAGS = _HEAD - 8, _HEAD, _HEAD + 40, _HEAD + 48
KIND, BYTE_ORDER, ITEMSIZE = _HEAD + 8, _HEAD + 10, _HEAD + 24


def _field(python_object: Value, offset: int, element: Any = I64) -> Value:
    return Pointer.at(python_object + offset, element)[0].to(I64)


def _unpack(argument: Value, rule: Pointer, word: Pointer, valid: Variable) -> None:
    kind, itemsize, flags = rule[0], rule[1], rule[2]
    with when(kind.equals(INTEGER)):
        word[0] = call(link("PyLong_AsLongLong"), I64, argument)
    with when(kind.equals(FLOAT)):
        word.of(F64)[0] = call(link("PyFloat_AsDouble"), F64, argument)
    with when(kind > FLOAT):
        word[0] = 0
        accepted = Variable(argument.equals(link("None")))
        with when(_field(argument, TYPE).equals(link("ndarray"))):
            dtype = _field(argument, DTYPE)
            word[0] = _field(argument, DATA)
            accepted.value = (
                _field(dtype, KIND, I8).equals(kind)
                & _field(dtype, ITEMSIZE).equals(itemsize)
                & _field(dtype, BYTE_ORDER, I8).differs(ord(">"))
                & (_field(argument, FLAGS, I32) & flags).equals(flags)
            )
        valid.value &= accepted.value


def _record_launch(description: Value, given: Pointer, count: Value) -> Value:
    kernel = Pointer.at(_field(description, DATA), I64)
    words, valid = stack_words(MAX_PARAMETERS), Variable(count.equals(kernel[1] + 3))
    result, tasks = Variable(0), Variable(0)
    with when(valid.value):
        tasks.value = call(link("PyLong_AsLongLong"), I64, given[2])
        for index in loop(kernel[1]):
            _unpack(given[index + 3], kernel + (2 + 3 * index), words + index, valid)
    with when(~valid.value):
        call(link("PyErr_SetString"), VOID, link("TypeError"), link("refusal"))
    with when(call(link("PyErr_Occurred"), I64).equals(0)):
        board, scratch = Pointer.at(_field(given[0], DATA), I64), _field(given[1], DATA)
        thread = call(link("PyEval_SaveThread"), I64)
        scheduling.run_job(board, kernel[0], words.address, tasks.value, scratch)
        call(link("PyEval_RestoreThread"), VOID, thread)
        call(link("Py_IncRef"), VOID, link("None"))
        result.value = link("None")
    return result.value


def record_runtime(module: Any) -> None:
    """Adds the functions ``launch`` and ``worker`` to a module."""
    with Trace(module, "launch", I64, [I64] * 3) as trace:
        description, given, count = map(Value, trace.function.args)
        builder().ret(_record_launch(description, Pointer.at(given, I64), count).ir)
    with Trace(module, "worker", VOID, [I64]) as trace:
        scheduling.work_for_ever(Pointer.at(Value(trace.function.args[0]), I64))


@functools.cache
def runtime() -> tuple[Any, int]:
    """The method definition of ``launch``, and the address of ``worker``."""
    with compiler.lock:
        launch, worker, table = compiler.load(record_runtime, "launch", "worker", links.TABLE)
    links.fill(table)
    name = ctypes.create_string_buffer(b"launch")
    definition = (ctypes.c_void_p * 4)(ctypes.addressof(name), launch, METH_FASTCALL, None)
    compiler.keep_for_ever((name, definition))
    return definition, worker


def launcher(address: int, parameters: Sequence[Parameter]) -> Callable[..., None]:
    """The built-in function that launches one compiled kernel."""
    if len(parameters) > MAX_PARAMETERS:
        raise ValueError(f"a kernel takes up to {MAX_PARAMETERS} arguments, not {len(parameters)}")
    description = [address, len(parameters)]
    for element, kind, itemsize, flags in parameters:
        description += [
            ord(kind) if kind else INTEGER if element == I64 else FLOAT,
            itemsize,
            flags,
        ]
    signature = ctypes.PYFUNCTYPE(
        ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
    )
    create = signature(c_function("PyCFunction_NewEx"))
    return create(runtime()[0], np.array(description, np.int64), None)


def arrays_look_as_expected() -> bool:
    """Whether the offsets above hold for this Python and NumPy."""
    probe = np.zeros(2, np.float32)

    def read(owner: object, offset: int, kind: Any = ctypes.c_int64) -> int:
        return int(kind.from_address(id(owner) + offset).value)

    return (
        (read(probe, TYPE), read(probe, DATA)) == (id(np.ndarray), probe.ctypes.data)
        and (read(probe, DTYPE), read(probe, FLAGS, ctypes.c_int))
        == (id(probe.dtype), probe.flags.num)
        and (read(probe.dtype, KIND, ctypes.c_byte), read(probe.dtype, ITEMSIZE)) == (ord("f"), 4)
    )
