"""The state of a random generator, and its form as PyTorch's 5,056 bytes."""

from __future__ import annotations

import struct
import threading

import numpy as np

from .arrays import Array

# One uint32 array holds all that a kernel advances: the words of the Mersenne Twister, the index
# of the next one, and the second value of the last Box-Muller pair, as a flag and a float64.
WORDS = 624
POSITION = 624
HAS_SPARE = 625
SPARE = slice(626, 628)

# Seed, words left plus one, seeded flag, next index; the words; the spare normal and its flag.
_SAVED = struct.Struct(f"<QiiQ{8 * WORDS}s8xd8xi12x")


class GeneratorState:
    """A seed, the array that kernels advance, and the lock to hold while they do."""

    __slots__ = ("array", "lock", "seed")

    def __init__(self, seed: int) -> None:
        self.array: Array = np.zeros(SPARE.stop, np.uint32)
        self.lock = threading.Lock()
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Goes to the start of a seed's stream. Only its low 32 bits count."""
        words = [seed & 0xFFFFFFFF]
        for index in range(1, WORDS):
            words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + index) & 0xFFFFFFFF)
        with self.lock:
            self.seed = seed
            self.array[:] = [*words, WORDS, 0, 0, 0]

    def to_bytes(self) -> bytes:
        """Everything that decides the draws to come."""
        with self.lock:
            seed, array = self.seed, self.array.copy()
        position, has_spare = int(array[POSITION]), int(array[HAS_SPARE])
        untouched = position == WORDS and array[0] == seed & 0xFFFFFFFF
        words = array[:WORDS].astype("<u8").tobytes()
        spare = array[SPARE].view(np.float64)[0] if has_spare else 0.0
        left = WORDS + 1 - position
        return _SAVED.pack(seed, left, 1, 0 if untouched else position, words, spare, has_spare)

    def load_bytes(self, saved: bytes) -> None:
        """The reverse of ``to_bytes``. A bad state raises and changes nothing."""
        if len(saved) != _SAVED.size:
            raise RuntimeError(f"an RNG state has {_SAVED.size} bytes, but got {len(saved)}")
        seed, left, seeded, position, words, spare, has_spare = _SAVED.unpack(saved)
        if not (seeded and 0 < left <= WORDS and position <= WORDS):
            raise RuntimeError(f"Invalid mt19937 state: {seeded=}, {left=}, {position=}")
        with self.lock:
            self.seed = seed
            self.array[:WORDS] = np.frombuffer(words, "<u8")
            self.array[POSITION], self.array[HAS_SPARE] = WORDS + 1 - left, bool(has_spare)
            self.array[SPARE].view(np.float64)[0] = spare
