"""The slope of the determinant."""

from __future__ import annotations

from ..._core import Array, Spec, namespace
from ..._dispatch import Fused, Tensor, shifting
from ..._kernels.reference.linalg import lu, spectral
from ..._kernels.reference.linalg.stacks import adjoint
from .identity import identity_like
from .inverse import inv_ex
from .log_determinant import slogdet
from .svd import svd


class Cofactors(Fused):
    """Their conjugates: from the inverse where there is one, and else from the SVD."""

    batch = shifting()

    def infer(self, a: Spec, det: Spec) -> Spec:
        return a.like()

    def forward(self, a: Array, det: Array) -> Array:
        xp = namespace(a)
        identity = xp.eye(a.shape[-1], dtype=a.dtype)
        inverse, info = lu.solve(a, identity)
        slopes = adjoint(det[..., None, None] * inverse)
        if (singular := ((info != 0) | (det == 0)) & xp.isfinite(a).all((-2, -1))).any():
            u, s, vh = spectral.svd(a[singular])
            all_but_one = xp.where(identity == 1, 1, s[:, None]).prod(-1)
            phase = (lu.determinant(u) * lu.determinant(vh)).conj()
            slopes[singular] = phase[:, None, None] * (u * all_but_one[:, None]) @ vh
        return slopes

    def decompose(self, a: Tensor, det: Tensor) -> Tensor:
        identity, (inverse, info) = identity_like(a), inv_ex(a)
        singular = ((info != 0) | (det == 0)) & a.isfinite().flatten(-2).all(-1)
        if not singular.any():
            return (det[..., None, None] * inverse).mH
        regular = a.where(~singular[..., None, None], identity)
        slopes = (det[..., None, None] * inv_ex(regular).inverse).mH.clone()
        u, s, vh = svd(a[singular])
        all_but_one = s[:, None].masked_fill(identity.bool(), 1).prod(-1)
        phase = (slogdet(u).sign * slogdet(vh).sign).conj()
        slopes[singular] = phase[:, None, None] * (u * all_but_one[:, None]) @ vh
        return slopes
