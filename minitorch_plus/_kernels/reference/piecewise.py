"""Functions that use a different method in each part of their domain."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, namespace


def piecewise(operands: Sequence[Array], *cases: tuple[Array | bool, Any]) -> Array:
    """Each element from the first ``(condition, function or constant)`` that covers it; else NaN.

    A function is given only its own elements of the operands, which all have one shape.
    """
    xp = namespace(operands[0])
    result = xp.full(operands[0].shape, math.nan, operands[0].dtype)
    open_ = xp.ones(result.shape, bool)
    for condition, value in cases:
        mask = open_ & condition
        if mask.any():
            result[mask] = value(*(x[mask] for x in operands)) if callable(value) else value
            open_ &= ~mask
    return result


def in_double(function: Callable[..., Array], *operands: Any) -> Array:
    """Calls a function on flat float64 arrays, and restores the operands' shape and dtype."""
    like = next(x for x in operands if hasattr(x, "dtype"))
    xp = namespace(like)
    arrays = xp.broadcast_arrays(*(xp.asarray(x, np.float64) for x in operands))
    result = function(*(x.ravel() for x in arrays))
    return result.reshape(arrays[0].shape).astype(like.dtype, copy=False)
