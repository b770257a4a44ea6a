"""Small operations on a stack of matrices, whose last two axes are rows and columns."""

from __future__ import annotations

import math

import numpy as np

from ...._core import Array, Shape, namespace


def adjoint(a: Array) -> Array:
    """The conjugate transpose."""
    return a.swapaxes(-1, -2).conj()


def diagonal(a: Array) -> Array:
    """The main diagonals."""
    return a.diagonal(0, -2, -1)


def flat_copy(a: Array, batch: Shape) -> Array:
    """A row-major copy, broadcast to ``batch``, with a single batch axis."""
    spread = namespace(a).broadcast_to(a, batch + a.shape[-2:])
    return spread.copy().reshape(math.prod(batch), *a.shape[-2:])


def first_true(flags: Array) -> Array:
    """LAPACK's ``info``: where the first True of the last axis is, counted from 1, or else 0."""
    xp = namespace(flags)
    if not flags.shape[-1]:
        return xp.zeros(flags.shape[:-1], "int32")
    return xp.where(flags.any(-1), flags.argmax(-1) + 1, 0).astype("int32")


def swap_rows(a: Array, row: Array | int, other: Array) -> None:
    """In each matrix of a flat stack, exchanges two rows, which may differ from one to the next."""
    each = namespace(a).arange(len(a))
    a[each, row], a[each, other] = a[each, other], a[each, row]


def pivot_size(a: Array) -> Array:
    """The magnitude by which LAPACK chooses pivots."""
    return abs(a.real) + abs(a.imag) if a.dtype.kind == "c" else abs(a)


def solve_stacks(a: Array, b: Array) -> Array:
    """The library's ``solve``, for batches that broadcast, which CuPy's don't."""
    xp, batch = namespace(a), np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    return xp.linalg.solve(*(xp.broadcast_to(x, batch + x.shape[-2:]) for x in (a, b)))
