"""Both gradients of a product of two tensors."""

from __future__ import annotations

from typing import Any

from numpy import asarray

from ..._core import CPU, Array, Spec
from ..._core.dtypes import float32, float64
from ..._dispatch import Fused, Kernel, Tensor, exact
from ..._kernels.reference.elementwise import SMALL


class MulBackward(Fused):
    """Its operands are the gradient and the two factors. It saves a call on small tensors."""

    def infer(self, grad: Spec, a: Spec, b: Spec) -> Any:
        kind, specs = grad.dtype, (grad, a, b)
        plain = all(x.dtype is kind and x.c_contiguous and not x.form for x in specs)
        small = grad.size <= SMALL and grad.device is CPU
        return (
            (grad.like(),) * 2 if plain and small and kind in (float32, float64) else NotImplemented
        )

    def kernel(self, grad: Spec, a: Spec, b: Spec) -> Kernel:
        if grad.ndim:
            return exact(lambda grad, a, b: (grad * b, grad * a))

        def numbers(grad: Array, a: Array, b: Array) -> tuple[Array, Array]:
            factor = grad[()]
            return asarray(factor * b[()]), asarray(factor * a[()])

        return exact(numbers)

    def decompose(self, grad: Tensor, a: Tensor, b: Tensor) -> tuple[Tensor, Tensor]:
        return grad * b.conj(), grad * a.conj()
