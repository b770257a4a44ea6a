"""Samplers that try again until a candidate passes a test.

How many random numbers an element takes is not known beforehand, so PyTorch's stream can only be
followed one element after another. That is done for a few elements. More are drawn together, in
rounds over those still waiting: the distribution is the same, but not the numbers.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..._core import Array
from .gamma_function import lgamma
from .random_bits import PIECE, unit_floats
from .sampling import standard_normals

MOST_DRAWN_IN_TURN = 64
# From this mean up, rejection is quicker than counting events.
LARGE_MEAN = 10
THIRD = float(np.float32(1 / 3))  # as PyTorch rounds it, even for float64 samples


def _fill(sample: Callable[..., Array], state: Array, out: Array, *parameters: Array) -> None:
    step = 1 if len(out) <= MOST_DRAWN_IN_TURN else PIECE
    for start in range(0, len(out), step):
        part = slice(start, start + step)
        out[part] = sample(state, *(values[part].astype(np.float64) for values in parameters))


def _retry(
    attempt: Callable[..., tuple[Array, Array]], state: Array, result: Array, wanted: Array,
    *parameters: Array,
) -> None:  # fmt: skip
    """Sets ``result`` where ``wanted``. An attempt gives candidates, and which of them passed."""
    waiting = np.flatnonzero(wanted)
    while len(waiting):
        result[waiting], passed = attempt(state, *(values[waiting] for values in parameters))
        waiting = waiting[~passed]


def _count_events(
    gaps: Callable[[Array], Array], result: Array, wanted: Array, time: Array
) -> None:
    """Adds to ``result`` the number of successive gaps that fit in ``time``."""
    waiting, left = np.flatnonzero(wanted), time[wanted]
    while len(waiting):
        left = left - gaps(waiting)
        waiting, left = waiting[left >= 0], left[left >= 0]
        result[waiting] += 1


def _under_hat(state: Array, a: Array, b: Array, centre: Array, sure: Array) -> tuple[Array, ...]:
    """Hörmann's transformed rejection (1993): a candidate, its height, and whether it is safe."""
    u, v = unit_floats(state, len(a)) - 0.5, unit_floats(state, len(a))
    margin = 0.5 - np.abs(u)
    k = np.floor((2 * a / margin + b) * u + centre)
    return k, v / (a / margin**2 + b), (margin >= 0.07) & (v <= sure)


def _try_poisson(state: Array, rate: Array) -> tuple[Array, Array]:
    b = 0.931 + 2.53 * np.sqrt(rate)
    k, height, safe = _under_hat(
        state, 0.02483 * b - 0.059, b, rate + 0.43, 0.9277 - 3.6224 / (b - 2)
    )
    if safe.all():
        return k, safe
    log_chance = k * np.log(rate) - rate - lgamma(k + 1)
    return k, safe | (k >= 0) & (np.log(height * (1.1239 + 1.1328 / (b - 3.4))) <= log_chance)


def _poisson(state: Array, rate: Array) -> Array:
    result = np.where(np.isinf(rate), rate, 0)
    _retry(_try_poisson, state, result, (rate >= LARGE_MEAN) & np.isfinite(rate), rate)
    small = (rate > 0) & (rate < LARGE_MEAN)
    _count_events(lambda at: -np.log(unit_floats(state, len(at))), result, small, rate)
    return result


def fill_poisson(state: Array, out: Array, rate: Array) -> None:
    """Numbers of events, with a rate for each element."""
    _fill(_poisson, state, out, rate)


def _try_binomial(state: Array, n: Array, p: Array) -> tuple[Array, Array]:
    spread = np.sqrt(n * p * (1 - p))
    b = 1.15 + 2.53 * spread
    k, height, safe = _under_hat(
        state, 0.0248 * b + 0.01 * p - 0.0873, b, n * p + 0.5, 0.92 - 4.2 / b
    )
    mode = np.floor((n + 1) * p)
    logs = lgamma(np.stack([mode, n - mode, k, n - k]) + 1)
    against_mode = logs[0] + logs[1] - logs[2] - logs[3] + (k - mode) * np.log(p / (1 - p))
    under = np.log(height * (2.83 + 5.1 / b) * spread) <= against_mode
    return k, (k >= 0) & (k <= n) & (safe | under)


def _binomial(state: Array, n: Array, chance: Array) -> Array:
    p = np.minimum(chance, 1 - chance)  # count the rarer outcome
    result = np.where(np.isfinite(n * p), 0, np.nan)
    random = (n > 0) & (p > 0) & (result == 0)
    _retry(_try_binomial, state, result, random & (n * p >= LARGE_MEAN), n, p)

    def trials_to_success(at: Array) -> Array:
        return np.ceil(np.log(unit_floats(state, len(at))) / np.log1p(-p[at]))

    _count_events(trials_to_success, result, random & (n * p < LARGE_MEAN), n)
    return np.where((chance > 0.5) & (n > 0), n - result, result)


def fill_binomial(state: Array, out: Array, n: Array, chance: Array) -> None:
    """Numbers of successes in ``n`` trials."""
    _fill(_binomial, state, out, n, chance)


def _try_gamma(state: Array, d: Array) -> tuple[Array, Array]:
    """Marsaglia and Tsang (2000), for a concentration of ``d + 1/3``, which is at least 1."""
    x = standard_normals(state, len(d))
    v = (1 + x / np.sqrt(9 * d)) ** 3
    u = np.ones(len(d))
    u[v > 0] -= unit_floats(state, int((v > 0).sum()))
    return d * v, (v > 0) & (np.log(u) < x * x / 2 + d * (1 - v + np.log(v)))


def _gamma(state: Array, alpha: Array) -> Array:
    result = np.where(alpha >= 0, alpha, np.nan)
    small = (alpha > 0) & (alpha < 1)  # these are drawn at alpha + 1, and scaled down
    scale = (1 - unit_floats(state, int(small.sum()))) ** (1 / alpha[small])
    _retry(_try_gamma, state, result, (alpha > 0) & np.isfinite(alpha), alpha + small - THIRD)
    result[small] *= scale
    return result


def fill_gamma(state: Array, out: Array, alpha: Array) -> None:
    """Gamma values of scale 1. None is zero, so that each has a logarithm."""
    _fill(_gamma, state, out, alpha)
    out[out < np.finfo(out.dtype).tiny] = np.finfo(out.dtype).tiny
