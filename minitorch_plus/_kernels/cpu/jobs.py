"""Launches as data, so that many of them can run with no return to Python.

A kernel's arguments are 64-bit words. In a job each word is an offset from a *base*: the address of
an array, or a number, that is given only when the jobs run.
"""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array
from ..._core.arrays import address
from ..._core.strides import span
from ..steps import logging_to
from ..threads import get_num_threads
from .language import Pointer, Value, Variable, loop
from .language.control import repeat_while
from .language.parameters import WRITABLE, Int, Ints, OutInts
from .language.system import stack_words
from .language.trace import I64, Trace, builder
from .runtime import compiler, entry, links, scheduling
from .runtime.kernel import Kernel, dry_runs, run_launch
from .runtime.thread_pool import pool

CONSTANT = -1  # in place of a base


class Job(NamedTuple):
    """One launch.

    Attributes:
        function: The kernel's address.
        words: The base and the offset of each argument.
        keeps: What those addresses point into, other than bases.
    """

    function: int
    tasks: int
    words: Sequence[tuple[int, int]]
    keeps: Any = None


def table_of(jobs: Sequence[Job]) -> Array:
    """For each job: its function, its tasks, the count of its words, and then those."""
    table: list[int] = []
    for function, tasks, words, _ in jobs:
        assert len(words) <= entry.MAX_PARAMETERS, "a job's words must fit on the stack"
        table += function, tasks, len(words)
        for base, offset in words:
            table += base + 1, offset
    return np.array(table, np.int64)


def _run_table(
    task: Int, table: Ints, length: Int, board: OutInts, bases: OutInts, arrays: Int, count: Int
) -> None:
    for k in loop(arrays, count):  # these come as Python's objects
        bases[k] = Pointer.at(bases[k] + entry.DATA, I64)[0]
    at, words = Variable(0), stack_words(entry.MAX_PARAMETERS)
    own_scratch = Value(builder().ptrtoint(Trace.current.scratch, I64))
    for _ in repeat_while(lambda: at.value < length):
        job = table + at.value
        for k in loop(job[2]):
            words[k] = bases[job[3 + 2 * k]] + job[4 + 2 * k]
        scheduling.run_job(board, job[0], words.address, job[1], own_scratch)
        at.value += 3 + 2 * job[2]


@functools.cache
def _launcher() -> Callable[..., None]:
    runner = Kernel(_run_table)
    with compiler.lock:
        function, table = compiler.load(runner.recording({}), "kernel", links.TABLE)
    links.fill(table)
    return entry.launcher(function, runner.parameters)


def run_jobs(table: Array, numbers: Sequence[int], arrays: Sequence[Array]) -> None:
    """The bases are the numbers and then the arrays, for whose sizes the caller answers."""
    if pool.threads != (threads := get_num_threads()):
        pool.resize(threads)
    bases = np.array([0, *numbers, *map(id, arrays)], np.int64)
    run_launch(_launcher(), 1, table, len(table), pool.board, bases, 1 + len(numbers), len(bases))


def jobs_of(twin: Callable[..., Any], operands: Sequence[Any]) -> tuple[list[Job], list[int]]:
    """The launches that a twin makes, and the bytes of the temporary arrays that they need.

    The twin must do all its work in launches, which are noted and not run. The bases are its
    operands, its row-major result, and the temporaries.
    """
    dry_runs.add(thread := threading.get_ident())
    try:
        with logging_to(log := list[Any]()):
            result = twin(*operands)
    finally:
        dry_runs.remove(thread)
    if result is NotImplemented or not result.flags.c_contiguous:
        raise NotImplementedError("the tuned kernel declines it")
    # All that is left must be launches. A step that is given no array only allocates.
    steps: list[Any] = [x for x in log if x is None or np.ndarray in map(type, x[1])]
    if not all(x and getattr(x[0], "func", None) is run_launch for x in steps):
        raise NotImplementedError("NumPy does part of its work")
    bases = [*operands, result]
    jobs = [_job(step.args[0], tasks, arguments, bases) for step, (tasks, *arguments), _ in steps]
    if not any(base == len(operands) for job in jobs for base, _ in job.words):
        raise NotImplementedError("NumPy does part of its work")
    return jobs, [x.nbytes for x in bases[len(operands) + 1 :]]


def _job(launch: Any, tasks: int, arguments: Sequence[Any], bases: list[Any]) -> Job:
    function, _, *rules = launch.__self__.tolist()
    words = list[tuple[int, int]]()
    for x, kind, flags in zip(arguments, rules[::3], rules[2::3], strict=True):
        if kind == entry.FLOAT:
            words.append((CONSTANT, int(np.float64(x).view(np.int64))))
        elif kind == entry.INTEGER or x is None:
            words.append((CONSTANT, int(x or 0)))
        elif x.dtype == np.int64:  # a table of offsets
            words.append((CONSTANT, address(x)))
        else:
            words.append(_within(bases, x, bool(flags & WRITABLE)))
    return Job(function, tasks, words, [x for x in arguments if getattr(x, "dtype", 0) == np.int64])


def _within(bases: list[Any], array: Array, written: bool) -> tuple[int, int]:
    """Which base an array lies in, and where. One that is first met as a result is a temporary."""
    for number, base in enumerate(bases):
        offset = -1 if base is None else address(array) - address(base)
        if offset >= 0 and offset < span(base.shape, base.strides, base.itemsize):
            return number, offset
    if not (written and array.flags.c_contiguous):
        raise NotImplementedError("NumPy does part of its work")
    bases.append(array)
    return len(bases) - 1, 0
