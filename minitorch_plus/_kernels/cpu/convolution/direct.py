"""Depthwise convolution, channels-last, where a vector is a run of channels.

Each pass sorts the window's ``triples`` by one of the three, and sums the products of the other
two. So one kernel serves all of them, for any stride, dilation and number of dimensions.
"""

from __future__ import annotations

import functools
from typing import Any

from ...._core import Array
from ...channels import channels_first, channels_last
from ...reference.convolution.direct import suits_planes
from ...reference.convolution.geometry import Geometry
from ...reference.convolution.workspace import Workspace
from ...reference.copying import copy
from ...reference.summation import sum_axes
from ...reference.window import Window
from ..language import (
    Floats,
    Int,
    Ints,
    OutFloats,
    Pointer,
    Value,
    Variable,
    lanes,
    loop,
    share,
    when,
    width,
)
from ..launching import floats, new, packed, task_count
from ..runtime.kernel import kernel
from ..triples import INPUT, OUTPUT, TAP, Pairs, rows, sorted_triples
from . import direct_by_planes as by_planes

VECTORS = 4  # of channels at a time: independent sums hide the latency of an addition


@kernel
def _sum_products(
    task: Int, tasks: Int, a: Floats, b: Floats, out: OutFloats, bias: Floats, table: Ints,
    images: Int, channels: Int, a_image: Int, b_image: Int,
) -> None:  # fmt: skip
    """Row r of each image of ``out`` sums ``a[i] * b[j]`` over its pairs (i, j) of rows."""
    for number, image, _, pairs in rows(table, task, tasks, images, channels):
        left, right, target = a + image * a_image, b + image * b_image, out + number * channels
        block = functools.partial(_sum_block, left, right, target, bias, pairs, channels)
        whole = channels - channels % (VECTORS * width())
        for c in loop(0, whole, VECTORS * width()):
            block(c, VECTORS, None)
        half = VECTORS // 2 * width()
        with when(channels - whole >= half):
            block(whole, VECTORS // 2, None)
        for c, mask in lanes(channels - channels % half, channels):
            block(c, 1, mask)


def _sum_block(
    a: Pointer, b: Pointer, out: Pointer, bias: Pointer, pairs: Pairs, channels: Value, c: Value,
    count: int, mask: Value | None,
) -> None:  # fmt: skip
    places = [c + v * width() for v in range(count)]
    sums = [Variable(bias.load_or_zero(at, mask)) for at in places]
    for i, j in pairs():
        left, right = a + (i + c), b + (j + c)
        for v, total in enumerate(sums):
            total.value += left.load(v * width(), mask) * right.load(v * width(), mask)
    for total, at in zip(sums, places, strict=True):
        out.store(at, total.value, mask)


@kernel
def _repeat(task: Int, tasks: Int, x: Floats, out: OutFloats, size: Int, copies: Int) -> None:
    for i in loop(*share(task, tasks, size)):
        for j in loop(copies):
            out[i * copies + j] = x[i]


@kernel
def _sum_copies(task: Int, tasks: Int, x: Floats, out: OutFloats, size: Int, copies: Int) -> None:
    for i in loop(*share(task, tasks, size)):
        total = Variable(0.0)
        for j in loop(copies):
            total.value += x[i * copies + j]
        out[i] = total.value


def _run(a: Array, b: Array, bias: Array | None, g: Geometry, by: int) -> Array:
    table, lines, places, _ = sorted_triples(Window(*g[4:]), by)
    out, images = (
        new(g.batch, lines, places, g.filters),
        (a.size // len(a), b.size // len(b) * (by == TAP)),
    )
    tasks = task_count(g.pixels * g.taps * max(g.filters, 16) // 4, g.batch * lines * places)
    _sum_products(tasks, tasks, a, b, out, packed(bias), table, g.batch, g.filters, *images)
    return out


def _inputs(x: Array, g: Geometry) -> Array:
    """The images with a channel for each filter."""
    images = channels_last(x)
    if g.filters == g.channels:
        return images
    wide = new(*images.shape[:-1], g.filters)
    tasks = task_count(wide.size, images.size)
    _repeat(tasks, tasks, images, wide, images.size, g.filters // g.channels)
    return wide


def _by_tap(weight: Array, g: Geometry) -> Array:
    return packed(weight.reshape(g.filters, g.taps).T)


def forward(x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace) -> Any:
    if g.groups != g.channels or not floats(x, weight, bias):
        return NotImplemented
    if suits_planes(g, x):
        return by_planes.convolve(x, weight, bias, g, backward=False)
    y = _run(_inputs(x, g), _by_tap(weight, g), bias, g, OUTPUT)
    return channels_first(y.reshape(g.batch, *g.output, g.filters))


def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Any:
    if g.groups != g.channels or not floats(grad, weight):
        return NotImplemented
    if suits_planes(g, grad):
        return by_planes.convolve(grad, weight, None, g, backward=True)
    x = _run(channels_last(grad), _by_tap(weight, g), None, g, INPUT)
    if g.filters != g.channels:
        wide, x = x, new(g.batch, *g.size, g.channels)
        tasks = task_count(wide.size, x.size)
        _sum_copies(tasks, tasks, wide, x, x.size, g.filters // g.channels)
    return channels_first(x.reshape(g.batch, *g.size, g.channels))


def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Any:
    if g.groups != g.channels or not floats(x, grad):
        return NotImplemented
    if suits_planes(g, x, grad):
        return by_planes.backward_filter(x, grad, g)
    parts = _run(channels_last(grad), _inputs(x, g), None, g, TAP)
    across = g.kernel[-1]
    runs = parts.reshape(-1, g.taps // across, parts.shape[2] // across, across * g.filters)
    for axis in (0, 2):
        runs = sum_axes(runs, (axis,), True) if runs.shape[axis] > 1 else runs
    return copy(runs.reshape(g.taps, g.filters).T).reshape(g.weight_shape)
