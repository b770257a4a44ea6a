"""Launches as data, so that many of them can run with no return to Python.

A kernel's arguments are 64-bit words. In a job each word is an offset from a *base*: the address of
an array, or a number, that is given only when the jobs run.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._core.arrays import address
from ..._core.strides import extent
from ..steps import logging_to
from .language.parameters import WRITABLE
from .runtime import entry
from .runtime.kernel import dry_runs
from .runtime.launch import Launch

# In place of a base: zero; the address of all the bases; and that of the thread's band memory.
CONSTANT, BASES, LOCAL = -1, -2, -3


class Job(NamedTuple):
    """One launch.

    Attributes:
        function: The kernel's address.
        words: The base and the offset of each argument. In ``bands``, two strides may follow.
        keeps: What those addresses point into, other than bases.
    """

    function: int
    tasks: int
    words: Sequence[tuple[int, ...]]
    keeps: Any = None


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
    if not all(x and type(x[0]) is Launch for x in steps):
        raise NotImplementedError("NumPy does part of its work")
    bases = [range(0) if x is None else extent(x) for x in (*operands, result)]
    jobs = [_job(step.launcher, tasks, arguments, bases) for step, (tasks, *arguments), _ in steps]
    if not any(base == len(operands) for job in jobs for base, _ in job.words):
        raise NotImplementedError("NumPy does part of its work")
    return jobs, [len(x) for x in bases[len(operands) + 1 :]]


def _job(launch: Any, tasks: int, arguments: Sequence[Any], bases: list[range]) -> Job:
    description = launch.__self__.tolist()
    function, rules = description[entry.ADDRESS], description[entry.RULES :]
    words, tables = list[tuple[int, int]](), []
    for x, kind, flags in zip(arguments, rules[::3], rules[2::3], strict=True):
        if kind == entry.FLOAT:
            words.append((CONSTANT, int(np.float64(x).view(np.int64))))
        elif kind == entry.INTEGER or x is None:
            words.append((CONSTANT, int(x or 0)))
        elif place := _within(bases, start := address(x)):
            words.append(place)
        elif flags & WRITABLE and x.flags.c_contiguous:  # a temporary is first met as a result
            words.append((len(bases), 0))
            bases.append(extent(x))
        elif x.dtype == np.int64:  # a table of offsets
            words.append((CONSTANT, start))
            tables.append(x)
        else:
            raise NotImplementedError("NumPy does part of its work")
    return Job(function, tasks, words, tables)


def _within(bases: Sequence[range], start: int) -> tuple[int, int] | None:
    """Which base an address lies in, and where."""
    return next(((n, start - base.start) for n, base in enumerate(bases) if start in base), None)


def rebased(job: Job, homes: Sequence[Any]) -> Job:
    """The job, with a word in place of each of its bases."""
    words = list(job.words)
    for at, (base, offset) in enumerate(job.words):
        if base != CONSTANT:
            words[at] = homes[base][0], homes[base][1] + offset, *homes[base][2:]
    return job._replace(words=words)
