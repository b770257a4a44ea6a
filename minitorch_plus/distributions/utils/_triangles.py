"""Between lower triangles and vectors."""

from __future__ import annotations

import math

from ..._ops.exports import tril_indices
from ..._tensor import Tensor


def tril_matrix_to_vec(mat: Tensor, diag: int = 0) -> Tensor:
    """The elements of each matrix up to the diagonal ``diag``, row by row."""
    size = mat.shape[-1]
    if not -size <= diag < size:
        raise ValueError(f"diag must be in [{-size}, {size - 1}], not {diag}")
    rows, columns = tril_indices(size, size, diag, device=mat.device)
    return mat[..., rows, columns]


def vec_to_tril_matrix(vec: Tensor, diag: int = 0) -> Tensor:
    """The inverse of ``tril_matrix_to_vec``, with zeros above the diagonal ``diag``."""
    size = triangle_side(vec.shape[-1], diag)
    rows, columns = tril_indices(size, size, diag, device=vec.device)
    mat = vec.new_zeros(*vec.shape[:-1], size, size)
    mat[..., rows, columns] = vec
    return mat


def triangle_side(count: int, diag: int) -> int:
    """The size of the matrix that has ``count`` elements up to the diagonal ``diag``."""
    # Above the main diagonal, the matrix cuts two corners off a triangle.
    whole = count + max(diag, 0) * (diag + 1)
    side = (math.isqrt(8 * whole + 1) - 1) // 2
    if side * (side + 1) != 2 * whole:
        raise ValueError(f"{count} elements don't fill a triangle up to diagonal {diag}")
    return side - diag
