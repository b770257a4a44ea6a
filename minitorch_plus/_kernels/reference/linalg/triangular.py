"""Substitution, by halves, so that nearly all of the work is matrix products."""

from __future__ import annotations

from ...._core import Array, namespace
from .stacks import diagonal, solve_stacks

LARGEST_FOR_LAPACK = 32


def solve_triangular(a: Array, b: Array, upper: bool, unit: bool = False) -> Array:
    """Solves ``a @ x = b`` from one triangle of ``a``, whose diagonal is ones if ``unit``."""
    xp, n = namespace(a), a.shape[-1]
    if n <= 1:
        return b / (xp.ones_like(a) if unit else a).sum(-1, keepdims=True)
    if n <= LARGEST_FOR_LAPACK and (unit or diagonal(a).all()):
        # Elimination finds nothing to do in an upper triangle, so the general solver substitutes.
        step = 1 if upper else -1
        a, b = a[..., ::step, ::step], b[..., ::step, :]
        a = xp.triu(a, 1) + xp.eye(n, dtype=a.dtype) if unit else xp.triu(a)
        if xp.isfinite(a).all():
            return xp.ascontiguousarray(solve_stacks(a, b)[..., ::step, :])
        a, b = a[..., ::step, ::step], b[..., ::step, :]
    first, second = (slice(n // 2), slice(n // 2, n))[:: -1 if upper else 1]
    known = solve_triangular(a[..., first, first], b[..., first, :], upper, unit)
    rest = b[..., second, :] - a[..., second, first] @ known
    found = solve_triangular(a[..., second, second], rest, upper, unit)
    return xp.concatenate((found, known) if upper else (known, found), -2)
