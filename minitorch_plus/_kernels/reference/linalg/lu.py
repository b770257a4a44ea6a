"""Gaussian elimination with row exchanges, and the solver and determinant that rest on it."""

from __future__ import annotations

import math

import numpy as np

from ...._core import Array, namespace
from .failures import raising
from .stacks import diagonal, first_true, flat_copy, pivot_size, solve_stacks, swap_rows
from .triangular import solve_triangular

# NumPy's determinant goes through a logarithm, which spoils values that could be exact.
LARGEST_EXACT_DETERMINANT = 16


def lu_factor(a: Array, pivot: bool = True) -> tuple[Array, Array, Array]:
    """The packed factors, the row exchanges counted from 1, and the first zero pivot.

    Step ``j`` finishes column ``j`` of L and row ``j`` of U (Crout's order).
    """
    xp, batch, steps = namespace(a), a.shape[:-2], min(a.shape[-2:])
    lu = flat_copy(a, batch)
    pivots = xp.empty((len(lu), steps), "int32")
    for j in range(steps):
        lu[:, j:, j : j + 1] -= lu[:, j:, :j] @ lu[:, :j, j : j + 1]
        pivots[:, j] = j + pivot_size(lu[:, j:, j]).argmax(-1) if pivot else j
        swap_rows(lu, j, pivots[:, j])
        head = lu[:, j, j : j + 1]
        lu[:, j + 1 :, j] /= xp.where(head == 0, 1, head)
        lu[:, j : j + 1, j + 1 :] -= lu[:, j : j + 1, :j] @ lu[:, :j, j + 1 :]
    lu = lu.reshape(a.shape)
    return lu, (pivots + 1).reshape(*batch, steps), first_true(diagonal(lu) == 0)


def row_order(pivots: Array, rows: int) -> Array:
    """Which row ends up in each place, after the exchanges."""
    xp, batch, steps = namespace(pivots), pivots.shape[:-1], pivots.shape[-1]
    others = pivots.reshape(math.prod(batch), steps) - 1
    order = xp.tile(xp.arange(rows, dtype="int64"), (len(others), 1))
    for j in range(steps):
        swap_rows(order, j, others[:, j])
    return order.reshape(*batch, rows)


def solve(a: Array, b: Array) -> tuple[Array, Array]:
    """The solution of ``a @ x = b``, and the first zero pivot of each ``a``."""
    xp = namespace(a)
    try:
        with raising(xp):
            return solve_stacks(a, b), xp.zeros(a.shape[:-2], "int32")
    except np.linalg.LinAlgError:  # which tells neither the matrix nor the pivot
        lu, pivots, info = lu_factor(a.astype(np.promote_types(a.dtype, "float64")))
    order, b = xp.broadcast_arrays(row_order(pivots, a.shape[-1])[..., None], b)
    halfway = solve_triangular(lu, xp.take_along_axis(b, order, -2), upper=False, unit=True)
    return solve_triangular(lu, halfway, upper=True).astype(a.dtype), info


def determinant(a: Array) -> Array:
    """The product of the pivots, negated for each exchange."""
    xp, n = namespace(a), a.shape[-1]
    if n > LARGEST_EXACT_DETERMINANT:
        return xp.linalg.det(a)
    lu, pivots, _ = lu_factor(a)
    return xp.where(pivots == xp.arange(1, n + 1), diagonal(lu), -diagonal(lu)).prod(-1)
