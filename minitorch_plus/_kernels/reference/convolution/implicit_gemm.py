"""The ``implicit_gemm`` algorithm: im2col's product, without building its matrix.

In a padded, channels-last image, the element that pixel i meets at tap and channel k lies at
``pixel[i] + tap[k]``. Those two tables are all that ``gemm`` needs to read it in place.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...._core import Array, Shape, namespace
from ...._core.strides import contiguous_strides
from ...allocation import LINE, empty
from ...channels import channels_at_end, channels_first, channels_last
from ...offsets import offsets
from ...steps import constant_table
from ...table_cache import remembered
from ..copying import contiguous, copy_into, fill_zeros
from ..gemm import Tables, gemm
from . import pointwise
from .geometry import Geometry
from .workspace import Workspace

COLLIDING = 8 * LINE  # pixels a multiple of this apart share a few sets of the first-level cache


def why_not(g: Geometry) -> str | None:
    return None


def workspace_elements(g: Geometry) -> int:
    padded_grad = g.batch * g.filters * math.prod(_phases(g)[1])
    padded_input = g.batch * (g.channels + _gap(g)) * math.prod(g.padded_size)
    return max(padded_input, padded_grad) + math.prod(g.weight_shape)


def _gap(g: Geometry) -> int:
    """The space left after each pixel, so that the pixels of a window don't evict each other."""
    return LINE if g.taps > 1 and g.channels % COLLIDING == 0 else 0


def _scaled(steps: Sequence[int], factors: Sequence[int]) -> Shape:
    return tuple([step * factor for step, factor in zip(steps, factors, strict=True)])


def pixels_and_taps(g: Geometry, gap: int) -> tuple[Array, Shape]:
    """Where each window starts in the padded images, and the steps between its taps."""
    image, *steps, _ = contiguous_strides((g.batch, *g.padded_size, g.channels + gap))
    pixels = offsets((g.batch, *g.output), (image, *_scaled(steps, g.stride)))
    return pixels, _scaled(steps, g.dilation)


def _line(count: int, step: int) -> Array:
    return offsets((count,), (step,))


def _each(outer: Array, inner: Array) -> Array:
    return constant_table(np.add.outer(outer, inner).ravel())


@remembered
def _forward_tables(g: Geometry, by_tap: bool) -> Tables:
    pixels, tap_steps = pixels_and_taps(g, _gap(g))
    channels, filters = g.channels // g.groups, g.filters // g.groups
    depth = channels * g.taps
    if by_tap:
        window = offsets((*g.kernel, channels), (*tap_steps, 1))
    else:  # the weight's own order
        window = offsets((channels, *g.kernel), (1, *tap_steps))
    return Tables(
        a_batch=_line(g.groups, channels),
        a_rows=pixels,
        a_columns=window,
        b_batch=_line(g.groups, filters * depth),
        b_rows=_line(depth, 1),
        b_step=depth,
        c_batch=_line(g.groups, filters),
        c_rows=_line(g.pixels, g.filters),
        columns=filters,
        b_transposed=True,
    )


def forward(
    x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace
) -> Array:
    if g.channels > 1 and pointwise.suits(g, x):  # one channel is channels-last too
        return pointwise.forward(x, weight, bias, g)
    padded = workspace.padded(x, g.padding, g.padded_size, _gap(g))
    y = empty((g.batch, *g.output, g.filters), x.dtype, namespace(x))
    by_tap = x.itemsize == 2  # so that the channels lie in pairs
    filters = contiguous(channels_at_end(weight) if by_tap else weight)
    bias = None if bias is None else contiguous(bias)
    gemm(padded, filters, y, _forward_tables(g, by_tap), bias, False)
    return channels_first(y)


@remembered
def _phases(g: Geometry) -> tuple[Shape, Shape, list[tuple[Any, ...]]]:
    """Splits the input by position modulo the stride. Within one such phase, every pixel was
    met by the same taps, so its gradient is a stride-1 convolution of the output's.

    Returns the padding before that gradient and its padded size; then, for each phase, its first
    pixel, its size, and the taps with the shift in the padded gradient at which each applies.
    """
    before, size, by_dim = [], [], []
    for n, o, k, s, p, d in zip(*g[4:], strict=True):
        phases = [
            (
                r,
                len(range(r, n, s)),
                [(t, (r + p - t * d) // s) for t in range(k) if (r + p - t * d) % s == 0],
            )
            for r in range(min(s, n))
        ]
        reads = [(shift, shift + count) for _, count, taps in phases for _, shift in taps]
        lead = -min([0, *(first for first, _ in reads)])
        before.append(lead)
        size.append(lead + max([o, *(end for _, end in reads)]))
        by_dim.append([(r, count, [(t, at + lead) for t, at in taps]) for r, count, taps in phases])
    tap_steps, grad_steps = contiguous_strides(g.kernel), contiguous_strides(size)
    combined = []
    for phase in itertools.product(*by_dim):
        first, counts, taps = zip(*phase, strict=True)
        pairs = np.array(list(itertools.product(*taps)), np.int64).reshape(-1, len(size), 2)
        combined.append((first, counts, pairs[..., 0] @ tap_steps, pairs[..., 1] @ grad_steps))
    return tuple(before), tuple(size), combined


@remembered
def _data_tables(g: Geometry) -> list[tuple[tuple[slice, ...], Tables | None]]:
    """The pixels of each phase, and its tables if any tap met it."""
    _, size, phases = _phases(g)
    channels, filters = g.channels // g.groups, g.filters // g.groups
    image, *steps, _ = contiguous_strides((g.batch, *g.size, g.channels))
    found = []
    for first, counts, taps, shifts in phases:
        tables = Tables(
            a_batch=_line(g.groups, filters),
            a_rows=offsets(
                (g.batch, *counts), contiguous_strides((g.batch, *size, g.filters))[:-1]
            ),
            a_columns=_each(shifts * g.filters, _line(filters, 1)),
            b_batch=_line(g.groups, filters * g.taps * channels),
            b_rows=_each(taps * channels, _line(filters, g.taps * channels)),
            b_step=1,
            c_batch=_line(g.groups, channels),
            c_rows=offsets((g.batch, *counts), (image, *_scaled(steps, g.stride))),
            columns=channels,
        )
        key = slice(None), *(slice(r, None, s) for r, s in zip(first, g.stride, strict=True))
        found.append((key, tables if len(taps) else None))
    return found


def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Array:
    if g.filters > 1 and pointwise.suits(g, grad):
        return pointwise.backward_data(grad, weight, g)
    padded, by_tap = workspace.padded(grad, *_phases(g)[:2]), channels_at_end(weight)
    if not by_tap.flags.c_contiguous:
        by_tap = copy_into(workspace.take(by_tap.shape, weight), by_tap)
    result = empty((g.batch, *g.size, g.channels), grad.dtype, namespace(grad))
    for key, tables in _data_tables(g):
        if tables is None:
            fill_zeros(result[key])
        else:
            gemm(padded, by_tap, result[key], tables, None, False)
    return channels_first(result)


@remembered
def _filter_tables(g: Geometry) -> tuple[Tables, bool]:
    """The tables, and whether their product is the weight's transpose."""
    pixels, tap_steps = pixels_and_taps(g, _gap(g))
    channels, filters = g.channels // g.groups, g.filters // g.groups
    depth = channels * g.taps
    inputs = _line(g.groups, channels), offsets((*g.kernel, channels), (*tap_steps, 1)), pixels
    outputs = _line(g.groups, filters), _line(filters, 1), _line(g.pixels, g.filters)
    groups = _line(g.groups, filters * depth)
    if g.taps == 1 and channels >= min(filters, 16):  # a row of the weight is a run of channels
        return Tables(
            *outputs, inputs[0], pixels, 1, groups, _line(filters, depth), depth, True
        ), False
    rows = offsets((g.taps, channels), (filters, g.taps * filters))
    return Tables(*inputs, outputs[0], outputs[2], 1, groups, rows, filters, g.taps == 1), True


def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Array:
    if pointwise.suits(g, x, grad):
        return pointwise.backward_filter(x, grad, g)
    padded = workspace.padded(x, g.padding, g.padded_size, _gap(g))
    tables, transposed = _filter_tables(g)
    result = empty(g.weight_shape, x.dtype, namespace(x))
    if not transposed:
        gemm(channels_last(grad), padded, result, tables, None, False)
        return result
    product = workspace.take((g.groups, len(tables.c_rows), tables.columns), x)
    gemm(padded, channels_last(grad), product, tables, None, False)
    copy_into(result.reshape(g.groups, tables.columns, -1), product.swapaxes(1, 2))
    return result
