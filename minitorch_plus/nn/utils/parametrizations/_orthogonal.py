"""A weight with orthonormal rows or columns."""

from __future__ import annotations

from ...._ops.exports import cat, eye
from ...._tensor import Tensor
from ....autograd.grad_mode import no_grad
from ...modules.module import Module
from .._norms import M
from ..parametrize import register_parametrization


class _Orthogonal(Module):
    """Maps the lower triangle of a tall matrix to an orthogonal one, which then turns ``base``."""

    def __init__(self, weight: Tensor, orthogonal_map: str, use_trivialization: bool) -> None:
        super().__init__()
        self.shape = weight.shape
        self.orthogonal_map = orthogonal_map
        if use_trivialization:
            self.register_buffer("base", None)

    def forward(self, free: Tensor) -> Tensor:
        from ....linalg import householder_product, matrix_exp, solve

        wide = free.size(-2) < free.size(-1)
        x = free.mT if wide else free
        *batch, n, k = x.shape
        if self.orthogonal_map == "householder":
            reflectors = x.tril(-1)
            q = householder_product(reflectors, 2 / (1 + (reflectors * reflectors).sum(-2)))
            q = q * x.diagonal(0, -2, -1).int().unsqueeze(-2)  # the diagonal holds signs
        else:
            lower = cat([x.tril(), x.new_zeros((*batch, n, n - k))], -1)
            skew = lower - lower.mH
            if self.orthogonal_map == "matrix_exp":
                q = matrix_exp(skew)[..., :k]
            else:
                identity = eye(n, dtype=x.dtype, device=x.device)
                q = solve(identity - skew / 2, identity + skew / 2)[..., :k]
        q = self.base @ q if hasattr(self, "base") else q
        return q.mT if wide else q

    @no_grad()
    def right_inverse(self, value: Tensor) -> Tensor:
        if value.shape != self.shape:
            raise ValueError(f"Expected a matrix of shape {self.shape}, not {value.shape}")
        wide = value.size(-2) < value.size(-1)
        q = value.mT if wide else value
        if hasattr(self, "base"):
            self.base = _completed(q)
            free = value.new_zeros(value.shape)
            free.diagonal(0, -2, -1).fill_(-1)
            return free
        if self.orthogonal_map != "householder":
            raise NotImplementedError(
                f"{self.orthogonal_map} has no inverse without trivialization"
            )
        from ...._ops.exports import geqrf

        free, tau = geqrf(q)
        signs = free.diagonal(0, -2, -1)
        signs.copy_(signs.sign().where(tau != 0, -signs.sign()))
        return free.mT if wide else free


def _completed(tall: Tensor) -> Tensor:
    """A square orthogonal matrix whose first columns span those of ``tall``."""
    from ....linalg import qr

    *batch, n, k = tall.shape
    q, r = qr(cat([tall, tall.new_empty((*batch, n, n - k)).normal_()], -1))
    return q * r.diagonal(0, -2, -1).sgn().unsqueeze(-2)


def orthogonal(
    module: M,
    name: str = "weight",
    orthogonal_map: str | None = None,
    *,
    use_trivialization: bool = True,
) -> M:
    """Keeps a matrix, or each of a batch, orthogonal: in its columns if tall, else in its rows.

    Args:
        module: The layer.
        name: Its weight.
        orthogonal_map: ``"matrix_exp"`` (the default if square or complex), ``"cayley"`` or
            ``"householder"`` (the default otherwise).
        use_trivialization: Learn a rotation of a stored matrix, which usually converges faster.

    Example:
        >>> weight = nn.utils.parametrizations.orthogonal(nn.Linear(2, 5)).weight
        >>> torch.allclose(weight.T @ weight, torch.eye(2), atol=1e-5)
        True
    """
    weight = getattr(module, name, None)
    if not isinstance(weight, Tensor) or weight.ndim < 2:
        raise ValueError(f"{module._get_name()} has no matrix called '{name}'")
    if orthogonal_map is None:
        square = weight.size(-2) == weight.size(-1)
        orthogonal_map = "matrix_exp" if square or weight.is_complex() else "householder"
    allowed = ("matrix_exp", "cayley", "householder")[: 2 if weight.is_complex() else 3]
    if orthogonal_map not in allowed:
        raise ValueError(f"orthogonal_map has to be one of {allowed}, not {orthogonal_map!r}")
    rotation = _Orthogonal(weight, orthogonal_map, use_trivialization)
    return register_parametrization(module, name, rotation, unsafe=True)
