"""Sums that stay accurate along any axis."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array, Shape
from ..dispatch import tunable
from ..widening import tunable_in_halves

# NumPy sums pairwise only along the fastest axis. Along any other, error grows with the length.
LONGEST_PLAIN_SUM = 256


@tunable_in_halves
def sum_axes(x: Array, axes: Shape, keepdims: bool) -> Array:
    """The sum in ``x``'s own dtype, or in float32 for 16-bit floats."""
    count = x.shape[axes[0]] if len(axes) == 1 else math.prod([x.shape[axis] for axis in axes])
    if count <= LONGEST_PLAIN_SUM or (
        x.flags.c_contiguous and axes == tuple(range(x.ndim - len(axes), x.ndim))
    ):
        return x.sum(axes, x.dtype, None, keepdims)  # type: ignore[call-overload]
    wide = {"f": "d", "F": "D"}.get(x.dtype.char, x.dtype)
    return x.sum(axes, wide, None, keepdims).astype(x.dtype, copy=False)  # type: ignore[call-overload]


@tunable
def sum_integers(x: Array, axes: Shape, keepdims: bool) -> Array:
    """The sum of integers or bools, in int64."""
    return x.sum(axes, np.int64, None, keepdims)  # type: ignore[call-overload]
