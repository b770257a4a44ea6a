"""Raw draws from the Mersenne Twister, MT19937. ``state`` is a ``GeneratorState``'s array."""

from __future__ import annotations

import threading
from collections.abc import Iterator

import numpy as np

from ..._core import Array
from ..._core.generator_state import POSITION, WORDS
from ..dispatch import tunable

# Long draws are made in pieces, so that their temporaries stay small. A multiple of 16.
PIECE = 1 << 17

_scratch = threading.local()


@tunable
def words(state: Array, count: int) -> Array:
    """The next ``count`` 32-bit words."""
    start = int(state[POSITION])
    if start + count <= WORDS:  # they are in the state already, and only need tempering
        state[POSITION] = start + count
        y = state[start : start + count]
        y = y ^ y >> 11
        y ^= y << 7 & 0x9D2C5680
        y ^= y << 15 & 0xEFC60000
        return y ^ y >> 18
    if not hasattr(_scratch, "twister"):
        _scratch.twister = np.random.RandomState(0)
    _scratch.twister.set_state(("MT19937", state[:WORDS].tolist(), start))
    drawn = _scratch.twister.randint(0, 1 << 32, count, np.uint32)
    state[:WORDS], state[POSITION] = _scratch.twister.get_state()[1:3]
    return drawn


def longs(state: Array, count: int) -> Array:
    """64-bit words, each made of two words, the high one first."""
    pairs = words(state, 2 * count)
    return pairs[::2].astype(np.uint64) << 32 | pairs[1::2]


def unit_floats(state: Array, count: int, double: bool = True) -> Array:
    """Uniform in [0, 1): the low 53 bits of a long, or in float32 the low 24 of a word."""
    if double:
        return (longs(state, count) & (1 << 53) - 1).view(np.int64) * 2.0**-53
    return (words(state, count) & (1 << 24) - 1).view(np.int32).astype(np.float32) * 2.0**-24


def pieces(vector: Array) -> Iterator[Array]:
    """Successive views that cover a vector."""
    return (vector[start : start + PIECE] for start in range(0, len(vector), PIECE))
