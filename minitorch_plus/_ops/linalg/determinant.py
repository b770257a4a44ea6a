"""The determinant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.linalg import lu
from ..forms import deliver
from .checks import check_square
from .identity import identity_like
from .inverse import inv_ex
from .svd import svd

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Determinant(Op):
    saves = (0,)
    saves_result = True

    def forward(self, a: Array) -> Array:
        return lu.determinant(a)

    def backward(self, grad: Tensor) -> Gradients:
        a, value = self.input(), self.result()[..., None, None]
        inverse, info = inv_ex(a)
        singular = ((info != 0) | (value[..., 0, 0] == 0)) & a.isfinite().flatten(-2).all(-1)
        if not singular.any():
            return grad[..., None, None] * (value * inverse).mH
        regular = a.where(~singular[..., None, None], identity_like(a))
        slopes = (value * inv_ex(regular).inverse).mH.clone()
        slopes[singular] = _cofactors(a[singular])
        return grad[..., None, None] * slopes


def _cofactors(a: Tensor) -> Tensor:
    """The conjugates of the cofactors, which exist even where the inverse does not."""
    u, s, vh = svd(a)
    all_but_one = s.unsqueeze(-2).masked_fill(identity_like(a).bool(), 1).prod(-1)
    phase = (det(u) * det(vh)).conj()
    return phase[..., None, None] * (u * all_but_one.unsqueeze(-2)) @ vh


@public
def det(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The determinant.

    Example:
        >>> torch.linalg.det(torch.tensor([[2.0, 1.0], [4.0, 5.0]]))
        tensor(6.)
    """
    check_square("linalg.det", A)
    return deliver(apply(Determinant(), A), out)
