"""Turns random bits into samples, by the same rules as PyTorch's CPU generator.

Each ``fill_*`` advances ``state`` and overwrites ``out``, a contiguous vector on the host.
"""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array
from ..._core.generator_state import HAS_SPARE, SPARE
from ..dispatch import tunable
from .random_bits import longs, pieces, unit_floats, words

NORMAL_BLOCK = 16
# Over a wider range than this, the remainders of 32-bit words would be visibly uneven.
WIDEST_WORD_RANGE = 1 << 28


def keep_values(state: Array, out: Array, *parameters: Array) -> None:
    """Draws nothing."""


@tunable
def fill_uniform(state: Array, out: Array, low: float, high: float) -> None:
    """Uniform in [low, high)."""
    precision = np.float64 if out.itemsize == 8 else np.float32
    start, stop = precision(low), precision(high)
    for piece in pieces(out):
        u = unit_floats(state, len(piece), out.itemsize == 8)
        if (low, high) != (0, 1):
            u = precision(u.astype(np.float64, copy=False) * float(stop - start) + float(start))  # type: ignore[assignment]
        piece[...] = u
        piece[piece == out.dtype.type(stop)] = start


@tunable
def fill_normal_blocks(state: Array, out: Array, mean: float, std: float) -> None:
    """Box-Muller on blocks of 16: eight radii and eight angles. ``out`` has at least 16 values."""
    double, tail = out.itemsize == 8, len(out) % NORMAL_BLOCK

    def fill(piece: Array) -> None:
        u = unit_floats(state, len(piece), double).reshape(-1, 2, NORMAL_BLOCK // 2)
        radius = np.sqrt(-2 * np.log(1 - u[:, 0]))
        angle = 2 * math.pi * u[:, 1]
        u[:, 0], u[:, 1] = radius * np.cos(angle), radius * np.sin(angle)
        piece[...] = u.reshape(-1) * std + mean

    for piece in pieces(out[: len(out) - tail]):
        fill(piece)
    if tail:
        if out.itemsize >= 4:
            unit_floats(state, tail, double)  # PyTorch draws these, and then overwrites them
        fill(out[-NORMAL_BLOCK:])


def standard_normals(state: Array, count: int) -> Array:
    """Box-Muller pair by pair in float64. An odd value out waits in the state for the next call."""
    spare = state[SPARE].view(np.float64)
    waiting = spare[: state[HAS_SPARE]]
    u = unit_floats(state, (count - len(waiting) + 1) // 2 * 2)
    angle, radius = 2 * math.pi * u[::2], np.sqrt(-2 * np.log1p(-u[1::2]))
    u[::2], u[1::2] = radius * np.cos(angle), radius * np.sin(angle)
    values = np.concatenate([waiting, u])
    state[HAS_SPARE] = len(values) - count
    if len(values) > count:
        spare[0] = values[-1]
    return values[:count]


def fill_normal_pairs(state: Array, out: Array, mean: float, std: float) -> None:
    """Normal values from ``standard_normals``."""
    for piece in pieces(out):
        piece[...] = standard_normals(state, len(piece)) * std + mean


def fill_log_normal(state: Array, out: Array, mean: float, std: float) -> None:
    """Values whose logarithm is normal."""
    for piece in pieces(out):
        piece[...] = np.exp(standard_normals(state, len(piece)) * std + mean)


def fill_exponential(state: Array, out: Array, rate: float) -> None:
    """Waiting times."""
    for piece in pieces(out):
        piece[...] = -1 / rate * np.log1p(-unit_floats(state, len(piece)))


def fill_cauchy(state: Array, out: Array, median: float, sigma: float) -> None:
    """The tangent of a uniform angle."""
    for piece in pieces(out):
        piece[...] = median + sigma * np.tan(math.pi * (unit_floats(state, len(piece)) - 0.5))


def fill_geometric(state: Array, out: Array, p: float) -> None:
    """The number of trials up to the first success."""
    for piece in pieces(out):
        piece[...] = np.ceil(np.log(unit_floats(state, len(piece))) / math.log1p(-p))


@tunable
def fill_bernoulli(state: Array, out: Array, p: float) -> None:
    """Ones with chance ``p``: a float64 uniform is below it. Dropout's mask has a bool ``out``."""
    limit = math.ceil(p * 2.0**53)
    for piece in pieces(out):
        piece[...] = longs(state, len(piece)) & (1 << 53) - 1 < limit


def fill_bernoulli_each(state: Array, out: Array, p: Array) -> None:
    """``fill_bernoulli`` with a chance for each element, compared in its own precision."""
    for piece, chance in zip(pieces(out), pieces(p), strict=True):
        piece[...] = unit_floats(state, len(piece), p.itemsize == 8) < chance


def fill_integers(state: Array, out: Array, low: int, span: int, wide: bool) -> None:
    """``low`` plus the remainder by ``span`` of a word, or of a long if ``wide``."""
    for piece in pieces(out):
        bits = (longs if wide else words)(state, len(piece))
        if span < 1 << 8 * bits.itemsize:
            bits %= span
        piece[...] = bits.astype(np.int64) + low


@tunable
def fill_permutation(state: Array, out: Array) -> None:
    """Fisher-Yates: from 0..n-1, step ``i`` swaps place ``i`` with ``i + word % (n - i)``.

    The swaps are not made one by one. Step ``i`` finds at its target either the target's own
    number, or what the last step to aim there brought along from its own place, which in turn
    came from the last step to aim at that place. Those chains are short, and are followed all
    at once by doubling.
    """
    n = len(out)
    step = np.arange(n)
    target = step.copy()
    target[:-1] += words(state, max(n - 1, 0)) % (n - step[:-1])
    target, by = np.divmod(np.sort(target * n + step), max(n, 1))
    repeats = target[1:] == target[:-1]
    last = np.append(~repeats, True)[:n]
    brought = step
    brought[target[last]] = by[last]
    while not np.array_equal(further := brought[brought], brought):
        brought = further
    target[1:][repeats] = brought[by[:-1][repeats]]
    out[by] = target
