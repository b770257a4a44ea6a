"""The determinant."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public, shifting
from ..._kernels.reference.linalg import lu
from ..forms import deliver
from .checks import check_square
from .cofactors import Cofactors


class Determinant(Primitive):
    saves = (0,)
    saves_result = True
    batch = shifting()

    def infer(self, a: Spec) -> Spec:
        check_square("linalg.det", a)
        return a.like(a.shape[:-2])

    def forward(self, a: Array) -> Array:
        return lu.determinant(a)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad[..., None, None] * bind(Cofactors(), node.input(), node.result())


@public
def det(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The determinant.

    Args:
        A: Square matrices, ``(*, n, n)``. The result is ``(*)``.

    Example:
        >>> torch.linalg.det(torch.tensor([[2.0, 1.0], [4.0, 5.0]]))
        tensor(6.)
    """
    return deliver(bind(Determinant(), A), out)
