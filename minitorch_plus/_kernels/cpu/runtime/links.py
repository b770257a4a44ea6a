"""How the launcher and the workers find what has another address in every process.

They read it from a table in their module, which is filled once that is loaded. So their code is
the same everywhere, and can be cached.
"""

from __future__ import annotations

import ctypes
import sys

import numpy as np
from llvmlite import ir

from ...._core import CooArray
from ...._core.exposure import exposed
from ...pending import ahead, pending
from ..language import Pointer, Value
from ..language.system import call, stack_words
from ..language.trace import I32, I64, Trace, builder
from .caller import caller
from .compiler import c_function, keep_for_ever

TABLE = "links"
_NEW_CLOCK = sys.version_info >= (3, 13)
_CLOCK = (
    "PyTime_PerfCounterRaw" if _NEW_CLOCK else "_PyTime_GetPerfCounter"
)  # neither needs the GIL
_PYTHON_FUNCTIONS = (
    "PyDict_Contains", "PyErr_Occurred", "PyErr_SetString", "PyEval_RestoreThread",
    "PyEval_SaveThread", "PyFloat_AsDouble", "PyList_Append", "PyList_GetItem", "PyList_SetSlice",
    "PyList_Size", "PyLong_AsLongLong", "PyLong_FromVoidPtr", "PyObject_GetAttr",
    "PyThread_acquire_lock", "PyThread_get_thread_ident", "PyThread_release_lock", "Py_DecRef",
    "Py_IncRef", _CLOCK,
)  # fmt: skip
_OBJECTS = (
    "None", "True", "Ellipsis", "TypeError", "list", "ndarray", "CooArray", "caller", "scratch",
    "exposed", "pending", "ahead",
)  # fmt: skip
_NAMES = (*_PYTHON_FUNCTIONS, *_OBJECTS, "board", "refusal", "yield")
_REFUSAL = ctypes.create_string_buffer(
    b"a kernel was given an argument of the wrong count, dtype or layout"
)


def link(name: str) -> Value:
    """The address of one of the things above."""
    module, kind = Trace.current.module, ir.ArrayType(I64, len(_NAMES))
    if TABLE not in module.globals:
        ir.GlobalVariable(module, kind, TABLE).initializer = kind(None)
    table = Value(builder().ptrtoint(module.globals[TABLE], I64))
    return Pointer.at(table, I64)[_NAMES.index(name)]


def shared_board() -> Pointer:
    """The one board of ``scheduling`` and ``backlog``."""
    return Pointer.at(link("board"), I64)


def nanoseconds() -> Value:
    """The time, as ``time.perf_counter_ns`` gives it."""
    if not _NEW_CLOCK:
        return call(link(_CLOCK), I64)
    word = stack_words(1)
    call(link(_CLOCK), I32, word.address)
    return word[0]


def fill(table: int, board: int) -> None:
    """Writes this process's addresses to the table at this one."""
    if sys.platform == "win32":
        give_way = ctypes.windll.kernel32.SwitchToThread
    else:
        give_way = ctypes.CDLL(None).sched_yield
    classes = TypeError, list, np.ndarray, CooArray
    objects = None, True, ..., *classes, caller, "scratch", exposed, pending, ahead
    keep_for_ever(objects)
    addresses = {name: c_function(name) for name in _PYTHON_FUNCTIONS} | {
        **dict(zip(_OBJECTS, map(id, objects), strict=True)),
        "board": board,
        "refusal": ctypes.addressof(_REFUSAL),
        "yield": ctypes.cast(give_way, ctypes.c_void_p).value or 0,
    }
    (ctypes.c_uint64 * len(_NAMES)).from_address(table)[:] = [addresses[name] for name in _NAMES]
