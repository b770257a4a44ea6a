"""The factorisation of symmetric matrices that need not be definite."""

from __future__ import annotations

from ..._core import Array, Spec, dtypes
from ..._dispatch import Primitive, Tensor, bind_several, public, shifting
from ..._kernels.reference.linalg import ldl
from ..forms import deliver_all
from .checks import Outs, check_info, check_square, info_spec
from .results.ldl_factor import PackedLDL
from .results.ldl_factor_ex import PackedLDLResult


class LDL(Primitive):
    hermitian: bool
    batch = shifting()

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        check_square("linalg.ldl_factor", a)
        return a.like(), a.like(a.shape[:-1], dtypes.int32), info_spec(a)

    def forward(self, a: Array) -> tuple[Array, Array, Array]:
        return ldl.ldl_factor(a, self.hermitian)


@public
def ldl_factor_ex(
    input: Tensor, *, hermitian: bool = False, check_errors: bool = False, out: Outs = None
) -> PackedLDLResult:
    """``ldl_factor``, with the first zero pivot of each matrix in ``info`` instead of an error."""
    result = PackedLDLResult(*bind_several(LDL(hermitian), input))
    if check_errors:
        check_info("linalg.ldl_factor", result.info)
    return deliver_all(result, out)


@public
def ldl_factor(input: Tensor, *, hermitian: bool = False, out: Outs = None) -> PackedLDL:
    """Factors a symmetric (or ``hermitian``) matrix as ``L @ D @ L.mT``, for ``ldl_solve``.

    Only the lower triangle is read. The results are in the format of LAPACK's ``sytrf``, and have
    no derivative.
    """
    packed, pivots, _ = ldl_factor_ex(input, hermitian=hermitian, check_errors=True)
    return deliver_all(PackedLDL(packed, pivots), out)
