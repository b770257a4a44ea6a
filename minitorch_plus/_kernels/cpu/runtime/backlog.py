"""Jobs that are *posted*: they run in order on the workers, while Python goes on.

Python between two kernels would otherwise leave the workers idle, and find its own code gone from
the caches. Posted jobs are numbered from one, and lie in a ring. Whoever finds the next one free
*leads* it, as the caller does in ``scheduling``: the last worker, or a thread that is waiting.

Each block of memory is marked with the last job that touches it, so a wait is no longer than it
must be. A job keeps blocks alive, and not arrays. So the buffer pool can lend a block again at
once: later jobs come after this one, and anything else waits.

Python is never far ahead, which would hold memory and delay Ctrl-C. A job is expected to take as
long as it last did, and whoever would make the backlog longer than ``LEAD`` helps to cut it.
But it leaves the newest job, however long, or the workers would be idle while it finds the next.

The functions that take no ``scratch`` need the GIL, which guards all but ``POSTED`` and ``TURN``.
"""

from __future__ import annotations

import numpy as np

from ..language import Pointer, Value, Variable, loop, select, when
from ..language.control import repeat_while
from ..language.system import atomic, atomic_read, call, replace_if_equal
from ..language.trace import I32, I64
from . import scheduling
from .links import link, nanoseconds

LEAD = 16_000_000  # nanoseconds
RESERVE = 1_000_000  # left for the workers when Python goes on again
MOST_JOBS, MOST_WORDS, MARK_BITS = 256, 64, 12

# These follow the board of ``scheduling``. The turn is twice the jobs done, plus 1 while one runs.
POSTED, TURN, DROPPED, JOBS = (scheduling.BOARD_WORDS + at for at in (0, 16, 32, 48))
# In a job. ``DUE`` and ``KEPT`` add up the time, and the objects in ``pending``, of all up to it.
FUNCTION, TASKS, TIMER, DUE, KEPT, WORDS = range(6)
JOB_WORDS = WORDS + MOST_WORDS + 2
MARKS = JOBS + MOST_JOBS * JOB_WORDS  # a hash table of blocks, each with the number of a job
BOARD_WORDS = MARKS + (2 << MARK_BITS)
SEVERAL = 1  # in place of a block, where two have met in the table

the_board = np.zeros(BOARD_WORDS, np.int64)


def _job(board: Pointer, number: Value) -> Pointer:
    return board + (JOBS + number % MOST_JOBS * JOB_WORDS)


def _mark(board: Pointer, block: Value) -> Pointer:
    mixed = block // 16 + (block // (16 << MARK_BITS))
    return board + (MARKS + mixed % (1 << MARK_BITS) * 2)


def done(board: Pointer) -> Value:
    """How many jobs are over."""
    return atomic_read(board + TURN) // 2


def is_free(board: Pointer) -> Value:
    """Whether there is a job to lead."""
    turn = atomic_read(board + TURN)
    return (turn % 2).equals(0) & (turn // 2 < atomic_read(board + POSTED))


def is_mine() -> Value:
    """Whether this thread is the one that runs ahead."""
    mine = Variable(False)
    with when(call(link("PyList_Size"), I64, link("ahead")) > 0):
        first = call(link("PyList_GetItem"), I64, link("ahead"), 0)
        own = call(link("PyThread_get_thread_ident"), I64)
        mine.value = call(link("PyLong_AsLongLong"), I64, first).equals(own)
    return mine.value


def last_to_touch(board: Pointer, block: Value) -> Value:
    """The number of the job to wait for."""
    mark = _mark(board, block)
    return select(mark[0].equals(block) | mark[0].equals(SEVERAL), mark[1], 0)


def note_touch(board: Pointer, block: Value, finished: Value) -> None:
    """Marks a block for the job that is about to be posted."""
    mark = _mark(board, block)
    mark[0] = select(mark[0].equals(block) | (mark[1] <= finished), block, SEVERAL)
    mark[1] = board[POSTED] + 1


def keep(python_object: Value) -> None:
    """Keeps it alive for the job that is about to be posted."""
    call(link("PyList_Append"), I32, link("pending"), python_object)


def post(
    board: Pointer, function: Value, tasks: Value, words: Pointer, count: Value, timer: Pointer
) -> Value:
    """Gives the number of the job that the caller must now wait for, to stay within the lead.

    The ``timer`` holds the nanoseconds that this job last took.
    """
    number = board[POSTED] + 1
    job, due = _job(board, number), _job(board, number - 1)[DUE] + timer[0]
    job[FUNCTION], job[TASKS], job[TIMER], job[DUE] = function, tasks, timer.address, due
    job[KEPT] = board[DROPPED] + call(link("PyList_Size"), I64, link("pending"))
    for index in loop(count):
        job[WORDS + index] = words[index]
    atomic("xchg", board + POSTED, number)
    scheduling.wake(board, board[scheduling.WORKERS] - 1)

    awaited = Variable(done(board))

    def is_longer(than: int, jobs: int) -> Value:
        return (due - _job(board, awaited.value)[DUE] > than) | (number - awaited.value > jobs)

    with when(is_longer(LEAD, MOST_JOBS - 3)):
        last = number - 1
        for _ in repeat_while(lambda: is_longer(RESERVE, MOST_JOBS // 8) & (awaited.value < last)):
            awaited.value += 1
    return awaited.value


def lead(board: Pointer, scratch: Value, last: Value) -> None:
    """Runs the next job, if that is free and its number is not past ``last``."""
    number = done(board) + 1
    with when(number <= last), when(replace_if_equal(board + TURN, 2 * number - 2, 2 * number - 1)):
        job, began = _job(board, number), nanoseconds()
        scheduling.run_job(board, job[FUNCTION], (job + WORDS).address, job[TASKS], scratch)
        Pointer.at(job[TIMER], I64)[0] = nanoseconds() - began
        atomic("xchg", board + TURN, 2 * number)


def help_until(board: Pointer, scratch: Value, number: Value) -> None:
    """Leads jobs, or helps with them, until this one is over."""
    spins = Variable(0)
    for _ in repeat_while(lambda: done(board) < number):
        lead(board, scratch, number)
        with when(done(board) < number):
            scheduling.take_tasks(board, board[scheduling.WORKERS], scratch)
            scheduling.wait_a_moment(spins)


def release(board: Pointer) -> None:
    """Lets go of what the finished jobs kept. Any Python code may run meanwhile."""
    count = _job(board, done(board))[KEPT] - board[DROPPED]
    with when(count > 0):
        board[DROPPED] += count
        call(link("PyList_SetSlice"), I32, link("pending"), 0, count, 0)
