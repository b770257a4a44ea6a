"""The ``fft`` algorithm: a convolution is a product of spectra.

Its cost doesn't grow with the kernel, so it suits large ones. Rounding, or one NaN, spreads over
the whole image, which is why ``auto`` never picks it.
"""

from __future__ import annotations

import math

from ...._core import Array, Shape, namespace
from ...channels import channels_at_end, channels_first
from ..copying import copy
from .geometry import Geometry
from .grouping import cropped
from .workspace import Workspace


def why_not(g: Geometry) -> str | None:
    return None


def workspace_elements(g: Geometry) -> int:
    planes = g.batch * (g.channels + g.filters) + g.filters * g.channels // g.groups
    return planes * math.prod(g.padded_size)


def _spaced(counts: Shape, steps: Shape) -> tuple[slice, ...]:
    return tuple(slice(0, (n - 1) * step + 1, step) for n, step in zip(counts, steps, strict=True))


def _spectra(planes: Array, places: tuple[slice, ...], g: Geometry, workspace: Workspace) -> Array:
    """The spectra of planes that are put among zeros, in a frame so large that nothing wraps."""
    frame = workspace.zeros((*planes.shape[:2], *g.padded_size), planes)
    frame[:, :, *places] = planes
    fft = namespace(planes).fft
    transform = fft.fftn if planes.dtype.kind == "c" else fft.rfftn
    return transform(frame, axes=range(2, frame.ndim))


def _mirrored(planes: Array, places: tuple[slice, ...], g: Geometry, workspace: Workspace) -> Array:
    """The spectra of the planes reversed, which turns a convolution into a correlation."""
    return _spectra(planes.conj(), places, g, workspace).conj()


def _planes(equation: str, a: Array, b: Array, like: Array, g: Geometry) -> Array:
    """Contracts two stacks of spectra, group by group, and transforms back."""
    xp = namespace(like)
    a, b = (
        s.reshape(g.groups, -1, *s.shape[1:])
        if name[0] == "g"
        else s.reshape(len(s), g.groups, -1, *s.shape[2:])
        for s, name in zip((a, b), equation.split(","), strict=True)
    )
    inverse = xp.fft.ifftn if like.dtype.kind == "c" else xp.fft.irfftn
    product = xp.einsum(equation, a, b)
    return inverse(product, g.padded_size, range(3, product.ndim)).astype(like.dtype)


def forward(
    x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace
) -> Array:
    images = _spectra(x, g.interior, g, workspace)
    filters = _mirrored(weight, _spaced(g.kernel, g.dilation), g, workspace)
    planes = _planes("ngc...,gfc...->ngf...", images, filters, x, g)
    y = copy(channels_at_end(planes[(..., *_spaced(g.output, g.stride))].reshape(g.output_shape)))  # type: ignore[arg-type]
    return channels_first(y if bias is None else y + bias)


def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Array:
    images = _spectra(grad, _spaced(g.output, g.stride), g, workspace)
    filters = _spectra(weight, _spaced(g.kernel, g.dilation), g, workspace)
    planes = _planes("ngf...,gfc...->ngc...", images, filters, grad, g)
    return cropped(channels_at_end(planes.reshape(g.batch, g.channels, *g.padded_size)), g)


def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Array:
    images = _spectra(x, g.interior, g, workspace)
    grads = _mirrored(grad, _spaced(g.output, g.stride), g, workspace)
    planes = _planes("ngc...,ngf...->gfc...", images, grads, x, g)
    return copy(planes[(..., *_spaced(g.kernel, g.dilation))]).reshape(g.weight_shape)  # type: ignore[arg-type]
