"""The ``winograd_2x2`` algorithm: as much of Winograd's saving as is safe by default.

An output must depend on its own window alone, and be exactly zero where every product is zero.
In one dimension, a tile of two outputs is

    y0 = (d0 - d2) g0 + (d1 + d2) (g0 + g1 + g2) / 2 + (d2 - d1) (g0 - g1 + g2) / 2

and its mirror image, so y0 never reads d3. But d0 g0 does meet the other taps, and if g0 is zero
they leave their rounding behind. So ``winograd_transforms.is_lopsided`` finds such filters, and
their outputs are computed the plain way.

There is no weight gradient: in that pass the output's gradient, which is full of zeros after a
ReLU or a mask, would take the place of the filter.
"""

from __future__ import annotations

from ...._core import Array
from ...steps import usually
from . import implicit_gemm, winograd
from .geometry import Geometry
from .workspace import Workspace

SIDE = 2

why_not = winograd.why_not


def workspace_elements(g: Geometry) -> int:
    return winograd.workspace_elements(g, SIDE)


def _looks_full(weight: Array) -> bool:
    """A masked or pruned weight shows in its first filter, which saves computing it twice."""
    return bool(weight[0].all())


def forward(
    x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace
) -> Array:
    if not usually(_looks_full, weight):
        return implicit_gemm.forward(x, weight, bias, g, Workspace())
    return winograd.forward(x, weight, bias, g, workspace, SIDE)


def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Array:
    if not usually(_looks_full, weight):
        return implicit_gemm.backward_data(grad, weight, g, Workspace())
    return winograd.backward_data(grad, weight, g, workspace, SIDE)
