"""The matrix exponential."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public, shifting
from ..._kernels.reference.linalg import exponential
from ..shaping.cat import cat
from .checks import check_dtype, check_square


class MatrixExp(Primitive):
    saves = (0,)
    batch = shifting()

    def infer(self, a: Spec) -> Spec:
        check_square("linalg.matrix_exp", a, any_dtype=True)
        check_dtype("linalg.matrix_exp", a, halves_too=True)
        return a.like()

    def forward(self, a: Array) -> Array:
        return exponential.matrix_exp(a)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        # The corner of exp([[A, E], [0, A]]) is the derivative at A along E. E is scaled to 1,
        # since a large one would cost squarings, and accuracy with them.
        a, n = node.input().mH, grad.shape[-1]
        if not grad.numel():
            return grad
        scale = grad.detach().abs().amax((-2, -1), True).clamp(min=1)
        block = cat([cat([a, grad / scale], -1), cat([a.new_zeros(a.shape), a], -1)], -2)
        return bind(MatrixExp(), block)[..., :n, n:] * scale


@public
def matrix_exp(input: Tensor) -> Tensor:
    """The sum of ``matrix_power(input, k) / k!`` over all k from 0."""
    return bind(MatrixExp(), input)
