"""Systems whose LDL factors are known."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Primitive, Tensor, bind, public
from ..._kernels.reference.linalg import ldl
from ..forms import deliver
from .checks import check_system, solution_spec


class LDLSolve(Primitive):
    hermitian: bool
    function = "linalg.ldl_solve"

    def infer(self, packed: Spec, pivots: Spec, b: Spec) -> Spec:
        check_system(self.function, packed, b)
        if pivots.shape != packed.shape[:-1] or pivots.dtype._differentiable:
            raise RuntimeError(
                f"{self.function}: Expected integer pivots of shape {list(packed.shape[:-1])}, but "
                f"got {pivots.dtype} of shape {list(pivots.shape)}"
            )
        return solution_spec(packed, b)

    def forward(self, packed: Array, pivots: Array, b: Array) -> Array:
        rows = packed.shape[-1]
        if (wrong := pivots[(pivots == 0) | (abs(pivots) > rows)]).size:
            raise RuntimeError(f"{self.function}: pivot {wrong[0]} names none of {rows} rows")
        return ldl.ldl_solve(packed, pivots, b, self.hermitian)


@public
def ldl_solve(
    LD: Tensor, pivots: Tensor, B: Tensor, *, hermitian: bool = False, out: Tensor | None = None
) -> Tensor:
    """Solves ``A @ X = B`` from ``ldl_factor(A)``. It has no derivative."""
    return deliver(bind(LDLSolve(hermitian), LD, pivots, B), out)
