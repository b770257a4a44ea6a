"""Sums that stay accurate along any axis."""

from __future__ import annotations

import math

from ..._core import Array, Shape
from ..dispatch import tunable

# NumPy sums pairwise only along the fastest axis. Along any other, error grows with the length.
LONGEST_PLAIN_SUM = 256


@tunable
def sum_axes(x: Array, axes: Shape, keepdims: bool) -> Array:
    """The sum in ``x``'s own dtype."""
    count = x.shape[axes[0]] if len(axes) == 1 else math.prod([x.shape[axis] for axis in axes])
    if count <= LONGEST_PLAIN_SUM or (
        x.flags.c_contiguous and axes == tuple(range(x.ndim - len(axes), x.ndim))
    ):
        return x.sum(axes, x.dtype, None, keepdims)  # type: ignore[call-overload]
    wide = {"f": "d", "F": "D"}.get(x.dtype.char, x.dtype)
    return x.sum(axes, wide, None, keepdims).astype(x.dtype, copy=False)  # type: ignore[call-overload]
