"""The ``direct`` algorithm: for each tap, adds a shifted input times that tap's weights.

It suits depthwise convolutions, which have no matrix product to gain from.
"""

from __future__ import annotations

import math

from ...._core import Array, namespace
from ...allocation import zeros
from ...channels import channels_first, channels_last
from ...widening import tunable_in_halves
from ..matmul import matmul
from .geometry import Geometry
from .grouping import by_group, cropped, joined, weight_by_tap, weight_from_taps
from .workspace import Workspace

SHORTEST_ROW = 16  # pixels, which fill the widest vector
FEW_FILTERS = 8  # so few fill no vector, and planes are worth a change of layout
MOST_PADDING = 16  # times the image, beyond which most taps meet nothing else


def why_not(g: Geometry) -> str | None:
    return None


def workspace_elements(g: Geometry) -> int:
    return g.padded_elements


def suits_planes(g: Geometry, *images: Array) -> bool:
    """Whether the tuned twins should work on these operands row-major, plane by plane."""
    if g.groups != g.channels or max(g.stride) > 1 or min(g.size[-1], g.output[-1]) < SHORTEST_ROW:
        return False
    if math.prod(g.padded_size) > MOST_PADDING * math.prod(g.size):
        return False
    return g.filters < FEW_FILTERS or all(x.flags.c_contiguous for x in images)


def _mixed(pixels: Array, weights: Array, g: Geometry) -> Array:
    """Each pixel's channels times one tap's (groups, from, to) weights."""
    if weights.shape[1:] == (1, 1):
        return pixels * weights.reshape(-1)
    return joined(matmul(by_group(pixels, g.groups), weights, None), g.output)


@tunable_in_halves
def forward(
    x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace
) -> Array:
    padded, weights = workspace.padded(x, g.padding, g.padded_size), weight_by_tap(weight, g)
    y = zeros((g.batch, *g.output, g.filters), x.dtype, namespace(x))
    for tap, window in enumerate(g.windows()):
        y += _mixed(padded[(slice(None), *window)], weights[:, tap], g)
    if bias is not None:
        y += bias
    return channels_first(y)


@tunable_in_halves
def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Array:
    padded = workspace.zeros((g.batch, *g.padded_size, g.channels), grad)
    pixels, weights = channels_last(grad), weight_by_tap(weight, g).swapaxes(2, 3)
    for tap, window in enumerate(g.windows()):
        padded[(slice(None), *window)] += _mixed(pixels, weights[:, tap], g)
    return cropped(padded, g)


@tunable_in_halves
def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Array:
    padded = workspace.padded(x, g.padding, g.padded_size)
    right, taps = by_group(channels_last(grad), g.groups), []
    for window in g.windows():
        left = by_group(padded[(slice(None), *window)], g.groups).swapaxes(1, 2)
        taps.append(matmul(left, right, None))
    return weight_from_taps(namespace(x).stack(taps, 1), g)
