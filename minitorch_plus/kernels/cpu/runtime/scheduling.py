"""The native half of the thread pool: how tasks are handed out.

A job is a function and a number of tasks. The caller posts it on a shared board, and then every
thread, the caller too, takes tasks by counting ``UNCLAIMED`` down. A thread reads the job only
after it has claimed a task, and the caller leaves only when all claimed tasks are done, so a
worker that wakes late can do no harm. No result depends on which thread ran which task.
"""

from __future__ import annotations

import ctypes
import sys

from ..language import Pointer, Value, Variable, loop, minimum, when
from ..language.control import repeat_while
from ..language.system import atomic, atomic_read, call, pause, replace_if_equal
from ..language.trace import I32, I64, VOID
from .compiler import c_function

# The board, in 64-bit words. Those that threads fight over have a cache line each.
BUSY, UNCLAIMED, FINISHED = 0, 16, 32
FUNCTION, ARGUMENTS, TASKS, WORKERS, SEATS = range(48, 53)
BOARD_WORDS = 64
# Each worker's seat. ``SEATS`` points to a list of their addresses.
BOARD, NUMBER, SCRATCH, ALARM, ASLEEP = range(5)
SEAT_WORDS = 16

SPINS_BEFORE_SLEEP = 1 << 14  # about half a millisecond: longer than Python takes between ops
SPINS_BETWEEN_YIELDS = 1 << 8


def run_job(
    board: Pointer, function: Value, arguments: Value, tasks: Value, scratch: Value
) -> None:
    """Runs all the tasks. If another thread has the pool, this one works alone."""
    shared = Variable(False)
    with when((tasks > 1) & (board[WORKERS] > 0)):
        shared.value = replace_if_equal(board + BUSY, 0, 1)
    with when(~shared.value):
        for task in loop(tasks):
            call(function, VOID, arguments, task, scratch)
    with when(shared.value):
        board[FUNCTION], board[ARGUMENTS], board[TASKS] = function, arguments, tasks
        board[FINISHED] = 0
        atomic("xchg", board + UNCLAIMED, tasks)
        for number in loop(minimum(board[WORKERS], tasks - 1)):
            seat = Pointer.at(Pointer.at(board[SEATS], I64)[number], I64)
            with when(atomic("xchg", seat + ASLEEP, 0).equals(1)):
                call(c_function("PyThread_release_lock"), VOID, seat[ALARM])
        _take_tasks(board, scratch)
        spins = Variable(0)
        for _ in repeat_while(lambda: atomic_read(board + FINISHED) < tasks):
            _wait_a_moment(spins)
        atomic("xchg", board + BUSY, 0)


def work_for_ever(seat: Pointer) -> None:
    """A worker's life: take tasks, spin for more, and then sleep until woken."""
    board, spins = Pointer.at(seat[BOARD], I64), Variable(0)

    def wanted() -> Value:
        return (atomic_read(board + UNCLAIMED) > 0) & (seat[NUMBER] < atomic_read(board + WORKERS))

    for _ in repeat_while(lambda: spins.value >= 0):
        with when(wanted()):
            _take_tasks(board, seat[SCRATCH])
            spins.value = 0
        _wait_a_moment(spins)
        with when(spins.value > SPINS_BEFORE_SLEEP):
            atomic("xchg", seat + ASLEEP, 1)
            spins.value, excused = 0, Variable(False)
            with when(wanted()):  # a job came just now, and its caller may not have seen the flag
                excused.value = atomic("xchg", seat + ASLEEP, 0).equals(1)
            with when(~excused.value):
                call(c_function("PyThread_acquire_lock"), I32, seat[ALARM], 1)


def _take_tasks(board: Pointer, scratch: Value) -> None:
    left = Variable(atomic_read(board + UNCLAIMED))
    for _ in repeat_while(lambda: left.value > 0):
        with when(replace_if_equal(board + UNCLAIMED, left.value, left.value - 1)):
            call(board[FUNCTION], VOID, board[ARGUMENTS], board[TASKS] - left.value, scratch)
            atomic("add", board + FINISHED, 1)
        left.value = atomic_read(board + UNCLAIMED)


def _wait_a_moment(spins: Variable) -> None:
    pause()
    spins.value += 1
    with when((spins.value % SPINS_BETWEEN_YIELDS).equals(0)):  # the core may be oversubscribed
        call(_yield_function(), I32)


def _yield_function() -> int:
    if sys.platform == "win32":
        function = ctypes.windll.kernel32.SwitchToThread
    else:
        function = ctypes.CDLL(None).sched_yield
    return ctypes.cast(function, ctypes.c_void_p).value or 0
