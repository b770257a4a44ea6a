"""Arithmetic on Cholesky factors."""

from __future__ import annotations

import math

from .. import linalg
from .._ops.exports import eye
from .._tensor import Tensor


def log_determinant(factor: Tensor) -> Tensor:
    """Of a triangular matrix with a positive diagonal."""
    return factor.diagonal(0, -2, -1).log().sum(-1)


def identity_like(matrix: Tensor) -> Tensor:
    """One identity matrix that is as wide as these."""
    return eye(matrix.shape[-1], dtype=matrix.dtype, device=matrix.device)


def factor_of_inverse(matrix: Tensor) -> Tensor:
    """The lower Cholesky factor of a matrix's inverse."""
    # Reversing the axes gives U with P = U U^T, and U's inverse transpose is the factor.
    lower = linalg.cholesky(matrix.flip(-2, -1)).flip(-2, -1).mT
    return linalg.solve_triangular(lower, identity_like(lower), upper=False)


def times_vectors(matrix: Tensor, vectors: Tensor) -> Tensor:
    """The products of matrices and vectors, whose batches broadcast."""
    return (vectors.unsqueeze(-2) @ matrix.mT).squeeze(-2)


def whitened_square(factor: Tensor, vectors: Tensor) -> Tensor:
    """The squared length of each vector once ``factor`` is undone. They span its whole batch."""
    # All the vectors that share a factor are the columns of one system.
    shared = vectors.shape[: vectors.ndim - factor.ndim + 1]
    columns = vectors.reshape(math.prod(shared), *vectors.shape[len(shared) :]).movedim(0, -1)
    whitened = linalg.solve_triangular(factor, columns, upper=False)
    return (whitened**2).sum(-2).movedim(-1, 0).reshape(vectors.shape[:-1])
