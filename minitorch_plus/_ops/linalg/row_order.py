"""The permutation that the pivots of an LU factorisation stand for."""

from __future__ import annotations

from ..._core import Array, Spec, dtypes
from ..._dispatch import Primitive, shifting
from ..._kernels.reference.linalg import lu
from .checks import diagonal_shape


class RowOrder(Primitive):
    function: str  # as errors name it
    differentiable = False
    batch = shifting()

    def infer(self, packed: Spec, pivots: Spec) -> Spec:
        if pivots.dtype is not dtypes.int32 or pivots.shape != diagonal_shape(packed):
            raise RuntimeError(
                f"{self.function}: Expected the pivots that lu_factor gives, torch.int32 of shape "
                f"{list(diagonal_shape(packed))}, but got {pivots.dtype} of shape "
                f"{list(pivots.shape)}"
            )
        return packed.like(packed.shape[:-1], dtypes.int64)

    def forward(self, packed: Array, pivots: Array) -> Array:
        n = packed.shape[-2]
        if (wrong := pivots[(pivots < 1) | (pivots > n)]).size:
            raise RuntimeError(f"{self.function}: pivots must be between 1 and {n}, not {wrong[0]}")
        return lu.row_order(pivots, n)
