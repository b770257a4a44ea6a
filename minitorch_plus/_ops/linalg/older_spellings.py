"""Functions of the top level whose arguments differ from those of their twins in ``linalg``."""

from __future__ import annotations

from ..._dispatch import Tensor, public
from ..arguments import as_int
from ..forms import deliver_all
from .checks import Outs
from .determinant import det as linalg_det
from .log_determinant import slogdet as linalg_slogdet
from .lu import lu_factor_ex, lu_solve as linalg_lu_solve
from .qr import qr as linalg_qr
from .results.old_svd import SVDColumns
from .results.qr import QRFactors
from .results.slogdet import SignAndLog
from .structured import powers_of
from .svd import svd as linalg_svd, svdvals


@public
def det(input: Tensor) -> Tensor:
    """The same as ``linalg.det``."""
    return linalg_det(input)


@public
def slogdet(input: Tensor, *, out: Outs = None) -> SignAndLog:
    """The same as ``linalg.slogdet``."""
    return linalg_slogdet(input, out=out)


@public
def lu(
    A: Tensor, pivot: bool = True, get_infos: bool = False, out: Outs = None
) -> tuple[Tensor, ...]:
    """The older ``linalg.lu_factor_ex``, which leaves out ``info`` unless ``get_infos``."""
    return deliver_all(lu_factor_ex(A, pivot=pivot)[: 3 if get_infos else 2], out)


@public
def lu_solve(
    input: Tensor, LU_data: Tensor, LU_pivots: Tensor, *, out: Tensor | None = None
) -> Tensor:
    """The older ``linalg.lu_solve``: the right-hand side comes first."""
    return linalg_lu_solve(LU_data, LU_pivots, input, out=out)


@public
def qr(input: Tensor, some: bool = True, *, out: Outs = None) -> QRFactors:
    """The older ``linalg.qr``: the mode is ``"reduced"`` if ``some``, and else ``"complete"``."""
    return linalg_qr(input, "reduced" if some else "complete", out=out)


@public
def svd(
    input: Tensor, some: bool = True, compute_uv: bool = True, *, out: Outs = None
) -> SVDColumns:
    """The older ``linalg.svd``: it gives V and not ``Vh``, and reduced factors if ``some``.

    Without ``compute_uv``, U and V are square matrices of zeros.
    """
    if compute_uv:
        u, s, vh = linalg_svd(input, not some)
        return deliver_all(SVDColumns(u, s, vh.mH.contiguous()), out)
    s = svdvals(input)
    u, v = (input.new_zeros((*input.shape[:-2], n, n)) for n in input.shape[-2:])
    return deliver_all(SVDColumns(u, s, v), out)


@public
def vander(x: Tensor, N: int | None = None, increasing: bool = False) -> Tensor:
    """``linalg.vander`` for one vector, with the highest power first unless ``increasing``."""
    if x.ndim != 1 or (N is not None and N < 0):
        raise RuntimeError(f"vander: Expected a vector and N >= 0, not {list(x.shape)} and {N}")
    powers = powers_of(x, len(x) if N is None else as_int(N, "N"))
    return powers if increasing else powers.flip(-1)
