"""Operations across the lanes of vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from llvmlite import ir

from ..runtime import host
from .trace import I32, builder
from .value import Operand, Value, constant, maximum, minimum, select

_registers = ContextVar("registers", default=1)


def width() -> int:
    """How many floats a vector holds."""
    return host.vector_width() * _registers.get()


@contextmanager
def vectors_of(registers: int) -> Iterator[None]:
    """A block in which a vector spans several registers, whose instructions then take turns."""
    token = _registers.set(registers)
    try:
        yield
    finally:
        _registers.reset(token)


def splat(scalar: Operand, element: Any = None) -> Value:
    """A vector with the scalar in every lane."""
    return constant(scalar, element).spread(width())


def lane_numbers() -> Value:
    """The vector 0, 1, 2, ..."""
    return Value(ir.VectorType(I32, width())(list(range(width()))))


def first_lanes(count: Operand) -> Value:
    """A mask of the first ``count`` lanes: none if it is negative, all if it is large."""
    return lane_numbers() < minimum(maximum(count, 0), width())


def shuffle(a: Value, b: Value, picks: Sequence[int]) -> Value:
    """A vector of chosen lanes, numbered through ``a`` and on into ``b``."""
    return Value(builder().shuffle_vector(a.ir, b.ir, ir.VectorType(I32, len(picks))(list(picks))))


def lane_fold(vector: Value, combine: Callable[[Value, Value], Value]) -> Value:
    """The lanes, combined in pairs until one is left."""
    while (half := vector.type.count // 2) >= 1:
        halves = (shuffle(vector, vector, range(start, start + half)) for start in (0, half))
        vector = combine(*halves)
    return Value(builder().extract_element(vector.ir, I32(0)))


def lane_sum(vector: Value) -> Value:
    """The sum of the lanes."""
    return lane_fold(vector, lambda a, b: a + b)


def lane_max(vector: Value) -> Value:
    """The largest lane, or NaN if there is one."""
    return lane_fold(vector, lambda a, b: select(b.is_nan(), b, maximum(a, b)))


def any_lane(mask: Value) -> Value:
    """Whether a condition holds in any lane."""
    return Value(builder().bitcast(mask.ir, ir.IntType(mask.type.count))).differs(0)


def transpose(rows: Sequence[Value]) -> list[Value]:
    """Transposes a square of vectors, by swapping ever larger blocks across the diagonal."""
    rows, count, block = list(rows), len(rows), 1
    while block < count:
        upper = [count + j - block if j & block else j for j in range(count)]
        lower = [count + j if j & block else j + block for j in range(count)]
        for i in range(count):
            if not i & block:
                a, b = rows[i], rows[i + block]
                rows[i], rows[i + block] = shuffle(a, b, upper), shuffle(a, b, lower)
        block *= 2
    return rows
