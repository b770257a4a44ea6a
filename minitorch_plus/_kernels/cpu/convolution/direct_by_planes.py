"""Depthwise convolution at stride 1, row-major, where a vector is a run of pixels.

This fills the vectors however few the channels are. A task copies one plane at a time into zero
padding, so that a tap is a fixed offset. Rows are cut into *runs* of one vector: the last overlaps
the one before it, and so needs no mask. The gradient of the input is the same sum as the output,
with the taps reversed.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...._core import Array, Shape
from ...._core.strides import contiguous_strides
from ...offsets import offsets
from ...reference.convolution.geometry import Geometry
from ...reference.summation import sum_axes
from ...reference.window import Window
from ...steps import constant_table
from ...table_cache import remembered
from ..language import (
    Floats,
    Int,
    Ints,
    OutFloats,
    Pointer,
    Value,
    Variable,
    lane_numbers,
    lane_sum,
    loop,
    minimum,
    select,
    share,
    splat,
    when,
    width,
)
from ..language.pointer import STREAM_AHEAD
from ..launching import new, packed, task_count, whole_lines
from ..runtime.kernel import kernel

RUNS = 4  # at a time: independent sums hide the latency of an addition
TAPS = 3  # at a time, in the gradient of the weight
BLOCK = 256  # runs, which all the taps reuse from the cache; short sums also keep their digits


class Cuts(NamedTuple):
    """The runs of the plane that is padded and of the other, and the offsets of the taps.

    A run is three numbers: its place in the plane, its place in the padding, and how many of its
    lanes the run before it has too.
    """

    sources: Array
    targets: Array
    taps: Array
    padded: int  # elements


def _runs(size: Shape, corner: Shape, padded: Shape, vector: int) -> Array:
    starts = np.arange(0, size[-1], vector)
    columns = np.minimum(starts, size[-1] - vector)
    places = np.ix_(*map(np.arange, size[:-1]), columns)
    shifted = [place + shift for place, shift in zip(places, corner, strict=True)]
    fields = np.ravel_multi_index(places, size), np.ravel_multi_index(shifted, padded)
    runs = np.stack(np.broadcast_arrays(*fields, starts - columns), -1)
    return constant_table(runs.reshape(-1, 3))


@remembered
def _cuts(window: Window, backward: bool, vector: int) -> Cuts:
    source, target, taps, _, before, dilation = map(np.array, window)
    reach = (taps - 1) * dilation
    if backward:
        source, target, before = target, source, reach - before
    inset, skipped = np.maximum(before, 0), np.maximum(-before, 0)
    padded = tuple(np.maximum(inset + source, skipped + target + reach))
    shifts = offsets(window.kernel, tuple(dilation * contiguous_strides(padded)))
    return Cuts(
        _runs(tuple(source), tuple(inset), padded, vector),
        _runs(tuple(target), tuple(skipped), padded, vector),
        constant_table(shifts[::-1]) if backward else shifts,
        whole_lines(int(math.prod(padded))),
    )


def _pad(plane: Pointer, padding: Pointer, sources: Pointer, count: Value) -> None:
    for run in loop(count):
        padding.store(sources[3 * run + 1], plane.stream(sources[3 * run]))


@kernel
def _correlate(
    task: Int, tasks: Int, x: Floats, weight: Floats, bias: Floats, out: OutFloats,
    paddings: OutFloats, sources: Ints, targets: Ints, shifts: Ints, source_runs: Int,
    target_runs: Int, taps: Int, padded: Int, images: Int, groups: Int, ins: Int, outs: Int,
    x_plane: Int, out_plane: Int,
) -> None:  # fmt: skip
    """Each of a group's ``outs`` planes is a sum over the taps of its ``ins`` planes."""
    padding = paddings + task * ins * padded
    padding.clear(ins * padded)
    for group in loop(*share(task, tasks, images * groups)):
        for i in loop(ins):
            _pad(x + (group * ins + i) * x_plane, padding + i * padded, sources, source_runs)
        for o in loop(outs):
            channel, plane = group % groups * outs + o, out + (group * outs + o) * out_plane
            start = Variable(0.0)
            with when(bias.exists):
                start.value = bias[channel]
            for first in loop(0, target_runs, RUNS):
                runs = [targets + 3 * minimum(first + r, target_runs - 1) for r in range(RUNS)]
                corners = [padding + run[1] for run in runs]
                sums = [Variable(splat(start.value)) for _ in runs]
                for i in loop(ins):
                    for tap in loop(taps):
                        factor = weight[(channel * ins + i) * taps + tap]
                        at = i * padded + shifts[tap]
                        for total, corner in zip(sums, corners, strict=True):
                            total.value += corner.load(at) * factor
                for total, run in zip(sums, runs, strict=True):
                    plane.prefetch(run[0] + STREAM_AHEAD)
                    plane.store(run[0], total.value)


@kernel
def _tap_sums(
    task: Int, tasks: Int, x: Floats, grad: Floats, out: OutFloats, paddings: OutFloats,
    sources: Ints, targets: Ints, shifts: Ints, source_runs: Int, target_runs: Int, taps: Int,
    padded: Int, planes: Int, outs: Int, x_plane: Int, grad_plane: Int,
) -> None:  # fmt: skip
    """For each plane of ``grad`` and each tap, the sum of its products with the shifted input."""
    padding = paddings + task * padded
    padding.clear(padded)
    for source in loop(*share(task, tasks, planes)):
        _pad(x + source * x_plane, padding, sources, source_runs)
        for number in loop(source * outs, (source + 1) * outs):
            plane, totals = grad + number * grad_plane, out + number * taps
            totals.clear(taps)
            for first in loop(0, target_runs, BLOCK):
                runs, count = targets + 3 * first, minimum(BLOCK, target_runs - first)
                _add_tap_sums(plane, padding, totals, runs, count, shifts, taps)


def _add_tap_sums(
    grad: Pointer, padding: Pointer, totals: Pointer, runs: Pointer, count: Value,
    shifts: Pointer, taps: Value,
) -> None:  # fmt: skip
    for first in loop(0, taps, TAPS):
        shifted = [padding + shifts[minimum(first + t, taps - 1)] for t in range(TAPS)]
        sums = [Variable(splat(0.0)) for _ in shifted]
        for run in loop(0, 3 * count, 3):
            g, fresh = grad.stream(runs[run]), lane_numbers() >= runs[run + 2]
            for total, pixels in zip(sums, shifted, strict=True):
                more = total.value + pixels.load(runs[run + 1]) * g
                total.value = select(fresh, more, total.value)
        for t, total in enumerate(sums):
            with when(first + t < taps):
                totals[first + t] += lane_sum(total.value)


def _task_count(g: Geometry) -> int:
    return task_count(g.pixels * g.taps * g.filters // 4, g.batch * g.groups)


def convolve(x: Array, weight: Array, bias: Array | None, g: Geometry, backward: bool) -> Array:
    """The output from the input; or, ``backward``, the input's gradient from the output's."""
    cuts, tasks = _cuts(Window(*g[4:]), backward, width()), _task_count(g)
    out = new(*(g.input_shape if backward else g.output_shape))
    ins, outs = x.shape[1] // g.groups, out.shape[1] // g.groups
    _correlate(
        tasks, tasks, *map(packed, (x, weight, bias)), out, new(tasks, ins, cuts.padded),
        *cuts[:3], *map(len, cuts[:3]), cuts.padded, g.batch, g.groups, ins, outs,
        math.prod(x.shape[2:]), math.prod(out.shape[2:]),
    )  # fmt: skip
    return out


def backward_filter(x: Array, grad: Array, g: Geometry) -> Array:
    cuts, tasks = _cuts(Window(*g[4:]), False, width()), _task_count(g)
    by_image = new(g.batch, *g.weight_shape)
    _tap_sums(
        tasks, tasks, packed(x), packed(grad), by_image, new(tasks, cuts.padded), *cuts[:3],
        *map(len, cuts[:3]), cuts.padded, g.batch * g.groups, g.filters // g.groups,
        math.prod(g.size), math.prod(g.output),
    )  # fmt: skip
    return sum_axes(by_image, (0,), False) if g.batch > 1 else by_image[0]
