"""Discrete Fourier transforms over some axes, divided by a ``power`` of their lengths' product."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Shape, namespace
from ..dispatch import tunable

# The array library's ``norm`` that divides a forward transform by each power of its length.
_NORMS: dict[float, Any] = {0.0: "backward", 0.5: "ortho", 1.0: "forward"}


@tunable
def transform(x: Array, axes: Shape, inverse: bool, power: float) -> Array:
    """From complex to complex."""
    fft = namespace(x).fft
    if inverse:
        return fft.ifftn(x, axes=axes, norm=_NORMS[1 - power])
    return fft.fftn(x, axes=axes, norm=_NORMS[power])


@tunable
def to_half(x: Array, axes: Shape, power: float) -> Array:
    """From real to complex. The last of the axes keeps the frequencies that are not negative."""
    return namespace(x).fft.rfftn(x, axes=axes, norm=_NORMS[power])


@tunable
def from_half(x: Array, axes: Shape, lengths: Shape, power: float, mirrored: bool) -> Array:
    """The real part of the inverse. The missing frequencies mirror the others, or are zero."""
    fft = namespace(x).fft
    return (fft.irfftn if mirrored else fft.ifftn)(x, lengths, axes, _NORMS[1 - power]).real
