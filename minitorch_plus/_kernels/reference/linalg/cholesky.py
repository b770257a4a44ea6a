"""The Cholesky factorisation."""

from __future__ import annotations

import contextlib

import numpy as np

from ...._core import Array, namespace
from .failures import raising
from .stacks import adjoint, diagonal, flat_copy


def cholesky(a: Array) -> tuple[Array, Array]:
    """The lower factor, and the order of the first leading minor that is not positive, or 0."""
    xp = namespace(a)
    with contextlib.suppress(np.linalg.LinAlgError), raising(xp):
        factor = xp.linalg.cholesky(a)
        if not xp.isnan(diagonal(factor)).any():
            return factor, xp.zeros(a.shape[:-2], "int32")
    factor, info = _by_columns(a.astype(np.promote_types(a.dtype, "float64")))
    return factor.astype(a.dtype), info


def _by_columns(a: Array) -> tuple[Array, Array]:
    """Takes each matrix as far as it will go, which LAPACK's wrapper does not report."""
    xp = namespace(a)
    factor = xp.tril(flat_copy(a, a.shape[:-2]))
    info = xp.zeros(len(factor), "int32")
    for j in range(a.shape[-1]):
        column = factor[:, j:, j] - (factor[:, j:, :j] @ adjoint(factor[:, j : j + 1, :j]))[..., 0]
        head = column[:, 0].real
        failed = (info == 0) & ~(head > 0)
        info[failed], factor[failed, j, j] = j + 1, head[failed]
        sound, root = info == 0, xp.sqrt(head)
        factor[sound, j:, j] = (column / root[:, None])[sound]
        factor[sound, j, j] = root[sound]
    return factor.reshape(a.shape), info.reshape(a.shape[:-2])
