"""Systems whose LDL factors are known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.linalg import ldl
from ..arguments import require_tensor
from ..forms import deliver
from .checks import check_system

if TYPE_CHECKING:
    from ..._tensor import Tensor


class LDLSolve(Op):
    def __init__(self, hermitian: bool) -> None:
        self.hermitian = hermitian

    def forward(self, packed: Array, pivots: Array, b: Array) -> Array:
        return ldl.ldl_solve(packed, pivots, b, self.hermitian)


@public
def ldl_solve(
    LD: Tensor, pivots: Tensor, B: Tensor, *, hermitian: bool = False, out: Tensor | None = None
) -> Tensor:
    """Solves ``A @ X = B`` from ``ldl_factor(A)``. It has no derivative."""
    name = "linalg.ldl_solve"
    check_system(name, LD, B)
    require_tensor(pivots, name, "pivots")
    if pivots.shape != LD.shape[:-1] or pivots.dtype._differentiable:
        raise RuntimeError(
            f"{name}: Expected integer pivots of shape {list(LD.shape[:-1])}, but got "
            f"{pivots.dtype} of shape {list(pivots.shape)}"
        )
    if (wrong := pivots[(pivots == 0) | (pivots.abs() > LD.shape[-1])]).numel():
        raise RuntimeError(f"{name}: pivot {wrong[0].item()} names none of {LD.shape[-1]} rows")
    return deliver(apply(LDLSolve(hermitian), LD, pivots, B), out)
