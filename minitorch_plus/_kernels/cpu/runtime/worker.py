"""A worker's life: take tasks, lead posted jobs, spin for more, and then sleep until woken."""

from __future__ import annotations

from ..language import Pointer, Value, Variable, when
from ..language.control import repeat_while
from ..language.system import atomic, atomic_read, call
from ..language.trace import I32, I64
from . import backlog
from .links import link, nanoseconds
from .scheduling import (
    ALARM,
    ASLEEP,
    BOARD,
    MOST_QUEUES,
    NUMBER,
    SCRATCH,
    SPINS_BETWEEN_YIELDS,
    UNCLAIMED,
    WORKERS,
    queue_of,
    take_tasks,
    wait_a_moment,
)

NANOSECONDS_BEFORE_SLEEP = 2_000_000  # longer than Python takes between ops


def work_for_ever(seat: Pointer) -> None:
    board, spins, bedtime = Pointer.at(seat[BOARD], I64), Variable(0), Variable(0)
    own = (seat[NUMBER] + 1) % MOST_QUEUES

    def has_tasks() -> Value:
        waiting = atomic_read(queue_of(board, own) + UNCLAIMED)
        return (waiting > 0) & (seat[NUMBER] < atomic_read(board + WORKERS))

    def may_lead() -> Value:
        return (seat[NUMBER] + 1).equals(atomic_read(board + WORKERS)) & backlog.is_free(board)

    for _ in repeat_while(lambda: spins.value >= 0):
        with when(has_tasks()):
            take_tasks(board, own, seat[SCRATCH])
            spins.value = 0
        with when(may_lead()):
            backlog.lead(board, seat[SCRATCH], atomic_read(board + backlog.POSTED))
            spins.value = 0
        wait_a_moment(spins)
        tired = Variable(False)
        with when((spins.value % SPINS_BETWEEN_YIELDS).equals(0)):
            now = nanoseconds()
            with when(spins.value.equals(SPINS_BETWEEN_YIELDS)):
                bedtime.value = now + NANOSECONDS_BEFORE_SLEEP
            tired.value = now > bedtime.value
        with when(tired.value):
            atomic("xchg", seat + ASLEEP, 1)
            spins.value, excused = 0, Variable(False)
            with when(has_tasks() | may_lead()):  # its caller may not have seen the flag
                excused.value = atomic("xchg", seat + ASLEEP, 0).equals(1)
            with when(~excused.value):
                call(link("PyThread_acquire_lock"), I32, seat[ALARM], 1)
