"""The matrix exponential: halve the matrix until its series is short, then square back."""

from __future__ import annotations

import math

import numpy as np

from ...._core import Array, namespace
from .stacks import flat_copy

# Twenty terms reach double precision at a norm of 1. They are summed as five cubics.
TERMS, GROUP = 20, 4


def matrix_exp(a: Array) -> Array:
    """The exponential of each matrix; all NaN for one that is not finite."""
    xp, n = namespace(a), a.shape[-1]
    if n == 1 or not a.size:
        return xp.exp(a)
    x = flat_copy(a, a.shape[:-2]).astype(np.promote_types(a.dtype, "float64"), copy=False)
    norm = abs(x).sum(-2).max(-1)
    finite = xp.isfinite(norm)
    x[~finite] = math.nan
    halvings = xp.where(finite, xp.ceil(xp.log2(xp.maximum(norm, 1))), 0)
    x *= xp.exp2(-halvings)[:, None, None]

    square = x @ x
    powers, stride = (xp.eye(n), x, square, square @ x), square @ square
    total: Array = None  # type: ignore[assignment]  # an array after the first group
    for start in range(TERMS - GROUP, -1, -GROUP):
        cubic = sum(power / math.factorial(start + i) for i, power in enumerate(powers))
        total = cubic if total is None else cubic + total @ stride
    for done in range(int(halvings.max())):
        part = total[halvings > done]
        total[halvings > done] = part @ part
    return total.reshape(a.shape).astype(a.dtype, copy=False)
