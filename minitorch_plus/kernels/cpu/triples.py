"""A sliding window as a list of triples: an output pixel, an input pixel and a tap.

Padding is simply absent from the list, so kernels that follow it need no padded copy.
"""

from __future__ import annotations

import math

import numpy as np

from ...core.arrays import Array
from ..reference.window import Window
from ..table_cache import remembered

OUTPUT, INPUT, TAP = range(3)
PIXELS_AT_A_TIME = 128  # of the output, when sorted by tap: all taps reuse them from the cache


@remembered
def sorted_triples(window: Window, by: int) -> tuple[Array, Array]:
    """For each value of one of the three, where its pairs of the other two start; and the pairs.

    By ``TAP``, there is a row for each tap in each run of output pixels.
    """
    triples = np.zeros((3, 1), np.int64)
    for n, o, k, s, p, d in zip(*window, strict=True):
        outputs, taps = np.indices((o, k)).reshape(2, -1)
        inputs = outputs * s + taps * d - p
        line = np.stack([outputs, inputs, taps])[:, (inputs >= 0) & (inputs < n)]
        scaled = triples * np.array([[o], [n], [k]])
        triples = (scaled[..., None] + line[:, None]).reshape(3, -1)
    keys, rows = triples[by], math.prod((window.output, window.size, window.kernel)[by])
    if by == TAP:
        keys = keys + triples[OUTPUT] // PIXELS_AT_A_TIME * rows
        rows *= -(-math.prod(window.output) // PIXELS_AT_A_TIME)
    order = np.argsort(keys, kind="stable")
    pairs = np.delete(triples, by, 0)[:, order].T.copy()
    return np.searchsorted(keys[order], np.arange(rows + 1)), pairs
