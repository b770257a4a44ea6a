"""The ``direct`` algorithm on a GPU, where each thread adds up the terms of one result."""

from __future__ import annotations

from typing import Any

from ...._core import Array, namespace
from ...channels import channels_at_end, channels_first, channels_last
from ...reference.convolution.geometry import Geometry
from ...reference.convolution.workspace import Workspace
from ...reference.copying import contiguous, copy_into
from ..launch import over_elements
from ..layouts import dense, fresh
from ..summation import sum_terms
from .windows import suits, window_of


def _run(kernel: str, images: Array, weight: Array, *others: Any, out: Array, g: Geometry) -> Array:
    by_tap = contiguous(weight.transpose(*range(2, weight.ndim), 1, 0))
    sizes = out.size, g.channels, g.filters, g.groups
    args = channels_last(images), by_tap, *others, out, window_of(g), *sizes
    over_elements(f"convolution.{kernel}", out, out.size, *args, blanks=(("lanes", "1"),))
    return channels_first(out)


def forward(x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace) -> Any:
    if not suits(g, x, weight):
        return NotImplemented
    return _run("direct", x, weight, dense(bias), out=fresh(x, g.batch, *g.output, g.filters), g=g)


def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Any:
    if not suits(g, grad, weight):
        return NotImplemented
    return _run("direct_backward", grad, weight, out=fresh(grad, g.batch, *g.size, g.channels), g=g)


def _add_product(total: Array, x: Array, grad: Array) -> None:
    total += x * grad


def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Any:
    """A sum over ``(N, *output)``, of arrays whose other axes are the weight's, by groups."""
    if not suits(g, x, grad):
        return NotImplemented
    padded = workspace.zeros((g.batch, *g.padded_size, g.channels), x)
    copy_into(padded[(slice(None), *g.interior)], channels_at_end(x))
    (image, *spatial, channel), width = padded.strides, g.channels // g.groups
    windows = namespace(x).lib.stride_tricks.as_strided(
        padded,
        (g.batch, *g.output, g.groups, 1, width, *g.kernel),
        (
            image,
            *[step * by for step, by in zip(spatial, g.stride, strict=True)],
            *(channel * width, 0, channel),
            *[step * by for step, by in zip(spatial, g.dilation, strict=True)],
        ),
    )
    total, ones = fresh(x, *g.weight_shape), [1] * (1 + len(g.size))
    slopes = channels_last(grad).reshape(g.batch, *g.output, g.groups, -1, *ones)
    sum_terms(_add_product, [total.reshape(*ones, g.groups, -1, width, *g.kernel)], windows, slopes)
    return total
