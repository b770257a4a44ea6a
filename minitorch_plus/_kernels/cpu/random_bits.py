"""The Mersenne Twister, a vector of words at a time.

Renewing word i reads words i + 1 and i + 397. Both are a whole vector away from anything that
the same step writes, or not yet renewed, so the recurrence vectorises as it stands.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..._core.generator_state import POSITION, WORDS
from ..allocation import empty
from .language import Int, OutWords, Pointer, Value, Variable, lanes, minimum, when
from .language.control import repeat_while
from .language.trace import I64
from .runtime.kernel import kernel

SHIFT = 397
TWIST, TEMPER_B, TEMPER_C = 0x9908B0DF, 0x9D2C5680, 0xEFC60000
SMALL = 1 << 11  # words; a model's small draws are not worth a compilation


def _renewed(word: Value, following: Value, far: Value) -> Value:
    joined = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return far ^ (joined >> 1) ^ (-(following & 1) & TWIST)


def _twist(state: Pointer) -> None:
    for start, stop, shift in (
        (0, WORDS - SHIFT, SHIFT),
        (WORDS - SHIFT, WORDS - 1, SHIFT - WORDS),
    ):
        for i, mask in lanes(start, stop):
            state.store(i, _renewed(*(state.load(i + d, mask) for d in (0, 1, shift))), mask)
    state[WORDS - 1] = _renewed(state[WORDS - 1], state[0], state[SHIFT - 1])


def draw(state: Pointer, out: Pointer, count: Value) -> None:
    """Writes the next ``count`` words."""
    done = Variable(0)
    for _ in repeat_while(lambda: done.value < count):
        with when((state[POSITION] >= WORDS) | (state[POSITION] < 0)):
            _twist(state)
            state[POSITION] = 0
        position = state[POSITION].to(I64)
        run = minimum(WORDS - position, count - done.value)
        for i, mask in lanes(run):
            y = state.load(position + i, mask)
            y ^= y >> 11
            y ^= (y << 7) & TEMPER_B
            y ^= (y << 15) & TEMPER_C
            out.store(done.value + i, y ^ (y >> 18), mask)
        state[POSITION] = position + run
        done.value += run


@kernel
def _words(task: Int, state: OutWords, out: OutWords, count: Int) -> None:
    draw(state, out, count)


def words(state: Array, count: int) -> Any:
    if count < SMALL:
        return NotImplemented
    out = empty((count,), np.uint32)
    _words(1, state, out, count)
    return out
