"""A sliding window as triples of an output pixel, an input pixel and a tap.

A kernel picks one of the three to be its rows, and each row has some pairs of the other two.
Padding is simply absent, so no padded copy is needed. Along the last dimension a row's pairs are
evenly spaced, so only those of the other dimensions are listed, and the table stays small.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._core import Array
from ..reference.window import Window
from ..steps import constant_table
from ..table_cache import remembered
from .language import Pointer, Value, Variable, loop, maximum, minimum, share
from .language.value import Operand

OUTPUT, INPUT, TAP = range(3)
PIXELS_AT_A_TIME = 128  # of the output, when sorted by tap: all taps reuse them from the cache
Pairs: TypeAlias = Callable[[], Iterator[tuple[Value, Value]]]


class Triples(NamedTuple):
    """The table that ``rows`` reads, for ``lines`` of ``places`` rows each.

    By ``TAP``, lines and places each go through their taps once for each run of output pixels.
    """

    table: Array
    lines: int
    places: int
    has_empty_row: bool


def _listed(dims: list[tuple[int, ...]], by: int, run: int) -> tuple[Array, Array]:
    """Where each row's pairs start, and the pairs. Taps restart after every ``run`` outputs."""
    triples, sizes = np.zeros((3, 1), np.int64), np.ones((3, 1), np.int64)
    for n, o, k, s, p, d in dims:
        outputs, taps = np.indices((o, k)).reshape(2, -1)
        inputs, lengths = outputs * s + taps * d - p, np.array([[o], [n], [k]])
        line = np.stack([outputs, inputs, taps])[:, (inputs >= 0) & (inputs < n)]
        triples = ((triples * lengths)[..., None] + line[:, None]).reshape(3, -1)
        sizes *= lengths
    keys, count = triples[by], sizes[by, 0]
    if by == TAP:
        keys, count = keys + triples[OUTPUT] // run * count, count * -(-sizes[OUTPUT, 0] // run)
    order = np.argsort(keys, kind="stable")
    return np.searchsorted(keys[order], np.arange(count + 1)), np.delete(triples, by, 0)[:, order].T


def _spaced(dim: tuple[int, ...], by: int) -> tuple[Array, Array, Array, tuple[int, int]]:
    """For each row of one dimension, its first pair and its count; and the step between pairs."""
    n, o, k, s, p, d = dim
    if by == OUTPUT:
        corner = np.arange(o) * s - p
        tap = np.maximum(-(corner // d), 0)
        return corner + tap * d, tap, np.minimum((n - 1 - corner) // d + 1, k) - tap, (d, 1)
    if by == TAP:
        start, tap = np.indices((-(-o // PIXELS_AT_A_TIME), k)).reshape(2, -1)
        start, shift = start * PIXELS_AT_A_TIME, tap * d - p
        first = np.maximum(-(shift // s), start)
        stop = np.minimum((n - 1 - shift) // s + 1, np.minimum(start + PIXELS_AT_A_TIME, o))
        return first, first * s + shift, stop - first, (1, s)
    # A pixel is met by every so many taps, if by any: the first follows from a modular inverse.
    reach, common = np.arange(n) + p, math.gcd(s, d)
    period = s // common
    lowest = np.maximum(-(((o - 1) * s - reach) // d), 0)
    tap = lowest + (reach // common * pow(d // common, -1, period) - lowest) % period
    count = ((np.minimum(reach // d, k - 1) - tap) // period + 1) * (reach % common == 0)
    return (reach - tap * d) // s, tap, count, (-d // common, period)


@remembered
def sorted_triples(window: Window, by: int) -> Triples:
    """The window's triples, with one of the three as their rows."""
    *outer, last = zip(*window, strict=True)
    n, o, k = last[:3]
    starts, pairs = _listed(outer, by, max(PIXELS_AT_A_TIME // o, 1))
    *spaced, steps = _spaced(last, by)
    sizes = len(starts) - 1, len(spaced[0])
    parts = sizes, steps, np.stack(spaced, 1), starts, pairs * np.delete((o, n, k), by)
    table = constant_table(np.concatenate([np.ravel(part) for part in parts], dtype=np.int64))
    return Triples(table, *sizes, not (np.diff(starts).all() and spaced[2].min() > 0))


def rows(
    table: Pointer, task: Value, tasks: Value, images: Value, scale: Operand = 1
) -> Iterator[tuple[Value, Value, Value, Pairs]]:
    """For a task's share of all the images' rows: its number, image, row in that, and pairs.

    Both numbers of a pair come multiplied by ``scale``.
    """
    lines, places, steps = table[0], table[1], (table[2] * scale, table[3] * scale)
    spaced = table + 4
    starts = spaced + 3 * places
    listed = starts + (lines + 1)
    first, stop = share(task, tasks, images * lines * places)
    for outer in loop(first // places, (stop + places - 1) // places):
        image, line, base = outer // lines, outer % lines, outer * places
        span = starts[line], starts[line + 1]
        for place in loop(maximum(first - base, 0), minimum(stop - base, places)):
            run = [spaced[3 * place + i] for i in range(3)]
            pairs = functools.partial(_pairs, listed, span, run, steps, scale)
            yield base + place, image, line * places + place, pairs


def _pairs(
    listed: Pointer, span: tuple[Value, Value], run: list[Value], steps: tuple[Value, Value],
    scale: Operand,
) -> Iterator[tuple[Value, Value]]:  # fmt: skip
    for pair in loop(*span):
        a, b = (Variable((listed[2 * pair + k] + run[k]) * scale) for k in (0, 1))
        for _ in loop(run[2]):
            yield a.value, b.value
            a.value += steps[0]
            b.value += steps[1]
