"""Eigenvalues and singular values. LAPACK's iterations only ever see finite numbers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...._core import Array, namespace
from .failures import raising
from .stacks import adjoint


def _iterate(routine: Callable[..., Any], a: Array, **settings: Any) -> tuple[Array, ...]:
    """Gives NaN for a matrix that holds an infinity, and fails for one that holds a NaN."""
    xp = namespace(a)
    broken = ~xp.isfinite(a).all((-2, -1))
    if any_broken := broken.any():
        if xp.isnan(a).any():
            raise np.linalg.LinAlgError("the input matrix contained non-finite values")
        a = xp.where(broken[..., None, None], 0, a)
    with raising(xp):
        found = routine(a, **settings)
    results = tuple(found) if isinstance(found, tuple) else (found,)
    for result in results if any_broken else ():
        result[broken] = np.nan
    return results


def svd(a: Array, full: bool = False, vectors: bool = True) -> tuple[Array, ...]:
    """``(u, s, vh)``, or ``(s,)``."""
    return _iterate(namespace(a).linalg.svd, a, full_matrices=full, compute_uv=vectors)


def eigh(a: Array, triangle: str = "L", vectors: bool = True) -> tuple[Array, ...]:
    """``(values, vectors)``, or ``(values,)``, from one triangle of a Hermitian matrix."""
    xp = namespace(a)
    a = xp.tril(a) if triangle == "L" else xp.triu(a)
    return _iterate(xp.linalg.eigh if vectors else xp.linalg.eigvalsh, a, UPLO=triangle)


def eig(a: Array, vectors: bool = True) -> tuple[Array, ...]:
    """``(values, vectors)``, or ``(values,)``, which are complex even where they could be real."""
    xp = namespace(a)
    if not xp.isfinite(a).all():
        raise np.linalg.LinAlgError("the input tensor should not contain infs or NaNs")
    results = xp.linalg.eig(a) if vectors else (xp.linalg.eigvals(a),)
    return tuple(part.astype(np.promote_types(a.dtype, "complex64")) for part in results)


def significant(values: Array, atol: Array | float, rtol: Array | float) -> Array:
    """Which singular values or eigenvalues are above both tolerances."""
    xp, sizes = namespace(values), abs(values)
    largest = sizes.max(-1) if sizes.shape[-1] else sizes.sum(-1)
    return sizes > xp.maximum(atol, rtol * largest)[..., None]


def pseudoinverse(a: Array, atol: Array, rtol: Array, hermitian: bool) -> Array:
    """Inverts the significant part of the spectrum."""
    if hermitian:
        s, u = eigh(a)
        vh = adjoint(u)
    else:
        u, s, vh = svd(a)
    inverted = namespace(a).where(significant(s, atol, rtol), 1 / s, 0)
    return (adjoint(vh) * inverted[..., None, :]) @ adjoint(u)


def least_squares(a: Array, b: Array, rtol: float) -> tuple[Array, Array, Array]:
    """The shortest of the best solutions of ``a @ x = b``, and a's rank and singular values."""
    u, s, vh = svd(a)
    kept = significant(s, 0, rtol)
    scaled = (adjoint(u) @ b) * namespace(a).where(kept, 1 / s, 0)[..., None]
    return adjoint(vh) @ scaled, kept.sum(-1, dtype="int64"), s
