"""The doors from Python to the kernels: built-in functions, which ctypes would be too slow for.

``launch(tasks, *arguments)`` checks and unpacks its arguments, and runs a kernel. ``post`` does the
same, but leaves the job in the ``backlog`` if it can. Their ``self`` is an int64 array that
describes the kernel: its address, its timer, how many parameters it has, and three words for each.
"""

from __future__ import annotations

import ctypes
import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...._core.arrays import address
from ...pending import doors
from ..language import Pointer, Value, Variable, loop, maximum, select, when
from ..language.control import either
from ..language.parameters import LIST, Parameter
from ..language.system import call, stack_words
from ..language.trace import F64, I8, I32, I64, VOID, Trace, builder
from . import backlog, compiler, links, scheduling
from .backlog import MOST_WORDS, POSTED
from .compiler import c_function
from .links import link, shared_board
from .objects import (
    BYTE_ORDER,
    DATA,
    DTYPE,
    FLAGS,
    ITEMSIZE,
    KIND,
    block_of,
    field,
    has_type,
    is_exposed,
    items_of,
    owner_of,
)
from .worker import work_for_ever

METH_FASTCALL = 0x80
ADDRESS, TIMER, COUNT, RULES = range(4)  # in a description
INTEGER, FLOAT, ARRAYS = 1, 2, 3  # in place of an array's kind
BRIEF = 3_000  # nanoseconds, in which a job is over before a worker could take it


def _unpack(argument: Value, rule: Pointer, word: Pointer, valid: Variable) -> None:
    kind, itemsize, flags = rule[0], rule[1], rule[2]
    word[0] = 0
    with when(kind.equals(INTEGER)):
        word[0] = call(link("PyLong_AsLongLong"), I64, argument)
    with when(kind.equals(FLOAT)):
        word.of(F64)[0] = call(link("PyFloat_AsDouble"), F64, argument)
    with when(kind > ARRAYS):
        accepted = Variable(argument.equals(link("None")))
        with when(has_type(argument, "ndarray")):
            dtype = field(argument, DTYPE)
            word[0] = field(argument, DATA)
            accepted.value = (
                field(dtype, KIND, I8).equals(kind)
                & field(dtype, ITEMSIZE).equals(itemsize)
                & field(dtype, BYTE_ORDER, I8).differs(ord(">"))
                & (field(argument, FLAGS, I32) & flags).equals(flags)
            )
        valid.value &= accepted.value


def _unpack_all(kernel: Pointer, given: Pointer, count: Value) -> tuple[Value, Pointer]:
    """The number of tasks, and the kernel's words. It may set an exception."""
    words, tasks = stack_words(MOST_WORDS), Variable(0)
    valid = Variable(count.equals(kernel[COUNT] + 1))
    with when(valid.value):
        tasks.value = call(link("PyLong_AsLongLong"), I64, given[0])
        for index in loop(kernel[COUNT]):
            _unpack(given[index + 1], kernel + (RULES + 3 * index), words + index, valid)
    with when(~valid.value):
        call(link("PyErr_SetString"), VOID, link("TypeError"), link("refusal"))
    return tasks.value, words


def _is_fine() -> Value:
    return call(link("PyErr_Occurred"), I64).equals(0)


def _last_to_touch(given: Pointer, count: Value) -> Value:
    number = Variable(0)
    for index in loop(count):
        for item in items_of(given[index]):
            with when(has_type(item, "ndarray")):
                last = backlog.last_to_touch(shared_board(), block_of(owner_of(item)))
                number.value = maximum(number.value, last)
    return number.value


def _work(awaited: Value, then: Callable[[Value], None] | None = None) -> None:
    """Without the GIL: waits for a job, and then may do more with this thread's scratch memory."""
    memory = call(link("PyObject_GetAttr"), I64, link("caller"), link("scratch"))
    with when(memory.differs(0)):
        scratch, thread = field(memory, DATA), call(link("PyEval_SaveThread"), I64)
        backlog.help_until(shared_board(), scratch, awaited)
        if then is not None:
            then(scratch)
        call(link("PyEval_RestoreThread"), VOID, thread)
        call(link("Py_DecRef"), VOID, memory)


def _post(description: Value, given: Pointer, count: Value, tasks: Value, words: Pointer) -> Value:
    """Gives the job to wait for. It is this one, if something outside can see its memory."""
    board, kernel = shared_board(), Pointer.at(field(description, DATA), I64)
    finished, is_seen = backlog.done(board), Variable(False)
    backlog.keep(description)
    for index in loop(count):
        is_list = has_type(given[index], "list")
        for item in items_of(given[index]):
            with when(is_list & ~has_type(item, "ndarray")):
                backlog.keep(item)
            with when(has_type(item, "ndarray")):
                backlog.keep(block := block_of(owner := owner_of(item)))
                backlog.note_touch(board, block, finished)
                with when(~is_list):
                    is_seen.value |= is_exposed(owner)
    awaited = Variable(
        backlog.post(board, kernel[ADDRESS], tasks, words, kernel[COUNT], kernel + TIMER)
    )
    with when(is_seen.value | ~_is_fine()):
        awaited.value = board[POSTED]
    return awaited.value


def _record_launch(description: Value, given: Pointer, count: Value, posts: bool) -> None:
    board, kernel = shared_board(), Pointer.at(field(description, DATA), I64)
    tasks, words = _unpack_all(kernel, given, count)

    def run_now() -> None:
        awaited = Variable(0)
        with when(backlog.done(board) < board[POSTED]):
            awaited.value = _last_to_touch(given, count)
            with when((tasks > 1) & backlog.is_mine()):  # or it would find the workers taken
                awaited.value = board[POSTED]
        _work(
            awaited.value,
            lambda scratch: scheduling.run_job(
                board, kernel[ADDRESS], words.address, tasks, scratch
            ),
        )

    with when(_is_fine()):
        if not posts:
            return run_now()
        is_brief = backlog.done(board).equals(board[POSTED]) & (kernel[TIMER] < BRIEF)
        may_post = backlog.is_mine() & (board[scheduling.WORKERS] > 0)
        for is_posted in either(may_post & ~is_brief):
            if not is_posted:
                run_now()
                continue
            awaited = _post(description, given, count, tasks, words)
            with when(backlog.done(board) < awaited):
                _work(awaited)
    return None


def _record_wait(_: Value, given: Pointer, count: Value) -> None:
    awaited = _to_wait_for(given, count)
    with when(backlog.done(shared_board()) < awaited):
        _work(awaited)


def _record_question(_: Value, given: Pointer, count: Value) -> Value:
    return backlog.done(shared_board()) < _to_wait_for(given, count)


def _to_wait_for(given: Pointer, count: Value) -> Value:
    """An ellipsis, or a sparse array, stands for all arrays."""
    awaited = Variable(_last_to_touch(given, count))
    for index in loop(count):
        with when(given[index].equals(link("Ellipsis")) | has_type(given[index], "CooArray")):
            awaited.value = shared_board()[POSTED]
    return awaited.value


# Each gives True if it records a condition that holds, and else None.
_DOORS: dict[str, Callable[[Value, Pointer, Value], Value | None]] = {
    "launch": functools.partial(_record_launch, posts=False),
    "post": functools.partial(_record_launch, posts=True),
    "wait": _record_wait,
    "would_wait": _record_question,
}


def record_runtime(module: Any) -> None:
    """Adds the doors, and the function ``worker``, to a module."""
    for name, record in _DOORS.items():
        with Trace(module, name, I64, [I64] * 3) as trace:
            own, given, count = map(Value, trace.function.args)
            holds = record(own, Pointer.at(given, I64), count)
            result = Variable(0)
            with when(_is_fine()):
                backlog.release(shared_board())
                result.value = link("None")
                if holds is not None:
                    result.value = select(holds, link("True"), result.value)
                call(link("Py_IncRef"), VOID, result.value)
            builder().ret(result.value.ir)
    with Trace(module, "worker", VOID, [I64]) as trace:
        work_for_ever(Pointer.at(Value(trace.function.args[0]), I64))


@functools.cache
def runtime() -> tuple[dict[str, Any], int]:
    """The method definition of each door, and the address of ``worker``."""
    with compiler.lock:
        *codes, worker, table = compiler.load(record_runtime, *_DOORS, "worker", links.TABLE)
    links.fill(table, address(backlog.the_board))
    name = ctypes.create_string_buffer(b"launch")
    definitions = {
        door: (ctypes.c_void_p * 4)(ctypes.addressof(name), code, METH_FASTCALL, None)
        for door, code in zip(_DOORS, codes, strict=True)
    }
    compiler.keep_for_ever((name, definitions, backlog.the_board))
    doors.update({door: _built_in(definitions[door], None) for door in ("wait", "would_wait")})
    return definitions, worker


@functools.cache
def _maker() -> Callable[..., Any]:
    kinds = ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
    return ctypes.PYFUNCTYPE(*kinds)(c_function("PyCFunction_NewEx"))


def _built_in(definition: Any, own: object) -> Any:
    return _maker()(definition, own, None)


def launcher(function: int, parameters: Sequence[Parameter]) -> Callable[..., None]:
    """The built-in function that launches one compiled kernel."""
    if len(parameters) > MOST_WORDS:
        raise ValueError(f"a kernel takes up to {MOST_WORDS} arguments, not {len(parameters)}")
    description = [function, backlog.LEAD + 1, len(parameters)]
    for element, kind, itemsize, flags in parameters:
        number = INTEGER if element == I64 else FLOAT
        description += ARRAYS if kind == LIST else ord(kind) if kind else number, itemsize, flags
    return _built_in(runtime()[0]["launch"], np.array(description, np.int64))


def poster(launch: Any) -> Any:
    """The function that posts the same kernel. It has its own timer, so is for jobs of one size."""
    if not getattr(sys, "_is_gil_enabled", lambda: True)():  # which guards the backlog
        return launch
    return _built_in(runtime()[0]["post"], launch.__self__.copy())
