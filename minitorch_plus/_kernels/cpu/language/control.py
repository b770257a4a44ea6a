"""Loops and branches that happen when the kernel runs. Python passes through each body once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .trace import builder
from .value import Operand, Value, constant
from .variable import Variable
from .vectors import first_lanes, width


def repeat_while(condition: Callable[[], Value]) -> Iterator[None]:
    """``for _ in repeat_while(lambda: ...)`` is a ``while`` loop."""
    test, body, done = (builder().append_basic_block() for _ in range(3))
    builder().branch(test)
    builder().position_at_end(test)
    builder().cbranch(condition().ir, body, done)
    builder().position_at_end(body)
    yield
    builder().branch(test)
    builder().position_at_end(done)


def loop(start: Operand, stop: Operand | None = None, step: Operand = 1) -> Iterator[Value]:
    """Like ``range``, with a positive step."""
    first, end = (0, start) if stop is None else (start, stop)
    counter = Variable(first)
    for _ in repeat_while(lambda: counter.value < end):
        index = counter.value
        yield index
        counter.value = index + step


def unrolled(count: Operand, times: int) -> Iterator[Value]:
    """``loop(count)``, with ``times`` steps to a turn. The body is recorded ``times + 1`` times."""
    whole = constant(count) - constant(count) % times
    for first in loop(0, whole, times):
        for step in range(times):
            yield first + step
    yield from loop(whole, count)


@contextmanager
def when(condition: Value) -> Iterator[None]:
    """``with when(...)`` is an ``if``."""
    with builder().if_then(condition.ir):
        yield


def either(condition: Value) -> Iterator[bool]:
    """``for holds in either(...)`` is an ``if`` with an ``else``: the body is recorded for both."""
    with builder().if_else(condition.ir) as branches:
        for holds, branch in zip((True, False), branches, strict=True):
            with branch:
                yield holds


def lanes(start: Operand, stop: Operand | None = None) -> Iterator[tuple[Value, Value | None]]:
    """Covers a range with vectors, giving where each starts and its mask.

    The body is recorded twice: for the whole vectors with no mask, then for a partial one.
    """
    first, end = map(constant, (0, start) if stop is None else (start, stop))
    tail = end - (end - first) % width()
    for index in loop(first, tail, width()):
        yield index, None
    with when(tail < end):
        yield tail, first_lanes(end - tail)


def share(task: Value, tasks: Value, count: Value) -> tuple[Value, Value]:
    """The start and the end of one task's part of ``count`` things."""
    return count * task // tasks, count * (task + 1) // tasks
