"""The native half of the thread pool: how tasks are handed out.

A job is a function and a number of tasks. The caller posts it on a shared board, and deals the
tasks into queues, a run of them for each thread, itself too. So a thread meets the same part of a
tensor from one op to the next, and finds it in its own cache. When its queue is empty it helps
with the others.

A task is claimed by counting its queue down. A thread reads the job only after that, and the
caller leaves only when all claimed tasks are done, so a worker that wakes late can do no harm.
No result depends on which thread ran which task.
"""

from __future__ import annotations

from ..language import Pointer, Value, Variable, constant, loop, minimum, share, when
from ..language.control import repeat_while
from ..language.system import atomic, atomic_read, call, pause, replace_if_equal
from ..language.trace import I32, I64, VOID
from .links import link

# The board, in 64-bit words. Those that threads fight over have a cache line each.
BUSY, FINISHED = 0, 16
FUNCTION, ARGUMENTS, QUEUES_IN_USE, WORKERS, SEATS = range(32, 37)
QUEUES, QUEUE_WORDS, MOST_QUEUES = 48, 16, 64  # any more threads than that share queues
BOARD_WORDS = QUEUES + MOST_QUEUES * QUEUE_WORDS
UNCLAIMED, END = range(2)  # in a queue
# Each worker's seat. ``SEATS`` points to a list of their addresses.
BOARD, NUMBER, SCRATCH, ALARM, ASLEEP = range(5)
SEAT_WORDS = 16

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
        queues = minimum(minimum(board[WORKERS] + 1, tasks), MOST_QUEUES)
        board[FUNCTION], board[ARGUMENTS], board[QUEUES_IN_USE] = function, arguments, queues
        board[FINISHED] = 0
        for number in loop(queues):
            queue, (start, stop) = queue_of(board, number), share(number, queues, tasks)
            queue[END] = stop
            atomic("xchg", queue + UNCLAIMED, stop - start)
        for number in loop(minimum(board[WORKERS], tasks - 1)):
            wake(board, number)
        take_tasks(board, constant(0), scratch)
        spins = Variable(0)
        for _ in repeat_while(lambda: atomic_read(board + FINISHED) < tasks):
            wait_a_moment(spins)
        atomic("xchg", board + BUSY, 0)


def wake(board: Pointer, worker: Value) -> None:
    """Rouses a worker, if it sleeps."""
    seat = Pointer.at(Pointer.at(board[SEATS], I64)[worker], I64)
    with when(atomic("xchg", seat + ASLEEP, 0).equals(1)):
        call(link("PyThread_release_lock"), VOID, seat[ALARM])


def queue_of(board: Pointer, number: Value) -> Pointer:
    return board + (QUEUES + number * QUEUE_WORDS)


def take_tasks(board: Pointer, own: Value, scratch: Value) -> None:
    """Runs tasks until none is unclaimed, starting with those of its own queue."""
    queues = atomic_read(board + QUEUES_IN_USE)
    for turn in loop(queues):
        _empty_queue(board, queue_of(board, (own + turn) % queues), scratch)


def _empty_queue(board: Pointer, queue: Pointer, scratch: Value) -> None:
    left, done = Variable(atomic_read(queue + UNCLAIMED)), Variable(0)
    for _ in repeat_while(lambda: left.value > 0):
        with when(replace_if_equal(queue + UNCLAIMED, left.value, left.value - 1)):
            call(board[FUNCTION], VOID, board[ARGUMENTS], queue[END] - left.value, scratch)
            done.value += 1
        left.value = atomic_read(queue + UNCLAIMED)
    with when(done.value > 0):
        atomic("add", board + FINISHED, done.value)


def wait_a_moment(spins: Variable) -> None:
    pause()
    spins.value += 1
    with when((spins.value % SPINS_BETWEEN_YIELDS).equals(0)):  # the core may be oversubscribed
        call(link("yield"), I32)
