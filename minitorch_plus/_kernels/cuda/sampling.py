"""Samples drawn on the GPU. Each ``fill_*`` stands for the reference kernel of its name."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..._core.counter_state import CounterState
from .launch import over_elements


def _draw(kernel: str, state: CounterState, like: Array, dtype: Any, *settings: Any) -> Array:
    return _draw_into(namespace(like).empty(like.size, dtype), kernel, state, *settings)


def _draw_into(values: Array, kernel: str, state: CounterState, *settings: Any) -> Array:
    seed, first = map(np.uint64, state.reserve(values.size))
    args = values, values.size, seed, first, *settings
    over_elements(f"sampling.{kernel}", values, values.size, *args)
    return values


def _precision(out: Array) -> str:
    return "float64" if out.itemsize == 8 else "float32"


def _units(state: CounterState, like: Array) -> Array:
    return _draw("uniform", state, like, "float64")


def keep_values(state: CounterState, out: Array, *parameters: Array) -> None:
    """Draws nothing."""


def fill_uniform(state: CounterState, out: Array, low: float, high: float) -> None:
    xp = namespace(out)
    out[...] = _draw("uniform", state, out, _precision(out)) * (high - low) + low
    start, stop = (xp.full((), end, out.dtype) for end in (low, high))
    out[...] = xp.where(out == stop, start, out)  # rounding may have reached the open end


def fill_normal_blocks(state: CounterState, out: Array, mean: float, std: float) -> None:
    out[...] = _draw("normal", state, out, _precision(out), float(mean), float(std))


fill_normal_pairs = fill_normal_blocks


def fill_log_normal(state: CounterState, out: Array, mean: float, std: float) -> None:
    out[...] = np.exp(_draw("normal", state, out, "float64", float(mean), float(std)))


def fill_exponential(state: CounterState, out: Array, rate: float) -> None:
    out[...] = -1 / rate * np.log1p(-_units(state, out))


def fill_cauchy(state: CounterState, out: Array, median: float, sigma: float) -> None:
    out[...] = median + sigma * np.tan(math.pi * (_units(state, out) - 0.5))


def fill_geometric(state: CounterState, out: Array, p: float) -> None:
    out[...] = np.floor(np.log1p(-_units(state, out)) / math.log1p(-p)) + 1


def fill_bernoulli(state: CounterState, out: Array, p: float) -> None:
    limit = np.uint64(math.ceil(p * 2.0**53))
    if out.dtype == bool:  # as dropout's mask is
        _draw_into(out, "bernoulli", state, limit)
    else:
        out[...] = _draw("bernoulli", state, out, bool, limit)


def fill_bernoulli_each(state: CounterState, out: Array, p: Array) -> None:
    out[...] = _units(state, out) < p


def fill_integers(state: CounterState, out: Array, low: int, span: int, wide: bool) -> None:
    bits = _draw("words", state, out, "uint64")
    out[...] = (bits % np.uint64(span) if span < 1 << 64 else bits).astype("int64") + low


def fill_permutation(state: CounterState, out: Array) -> None:
    out[...] = _draw("words", state, out, "uint64").argsort()
