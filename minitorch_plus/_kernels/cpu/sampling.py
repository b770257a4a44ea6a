"""Dropout's masks and the data loader's shuffles, on PyTorch's random stream."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from ..reference.copying import copy_into
from .language import Int, OutBytes, OutInts, OutWords, lanes, loop, minimum, scratch
from .language.trace import I32, I64
from .random_bits import SMALL, draw, words
from .runtime.kernel import kernel

RUN = 2048  # draws at a time, which stay in the first-level cache


@kernel
def _bernoulli(task: Int, state: OutWords, out: OutBytes, count: Int, limit: Int) -> None:
    for start in loop(0, count, RUN):
        run = minimum(RUN, count - start)
        draw(state, scratch(I32), 2 * run)
        for i, mask in lanes(run):
            pair = scratch(I64).load(i)  # the high word comes first, so it is in the low half
            out.store(start + i, ((pair & 0x1FFFFF) << 32 | pair >> 32) < limit, mask)


@kernel
def _shuffle(task: Int, drawn: OutWords, out: OutInts, count: Int) -> None:
    for i in loop(count):
        out[i] = i
    for i in loop(count - 1):
        j = i + (drawn[i].to(I64) & 0xFFFFFFFF) % (count - i)
        out[i], out[j] = out[j], out[i]


def fill_bernoulli(state: Array, out: Array, p: float) -> Any:
    if len(out) < SMALL:
        return NotImplemented
    mask = out if out.dtype == np.bool_ else empty(out.shape, np.bool_)
    _bernoulli(1, state, mask.view(np.uint8), len(out), math.ceil(p * 2.0**53))
    if mask is not out:
        copy_into(out, mask)
    return None


def fill_permutation(state: Array, out: Array) -> Any:
    if len(out) <= SMALL or out.dtype != np.int64:
        return NotImplemented
    return _shuffle(1, words(state, len(out) - 1), out, len(out))
