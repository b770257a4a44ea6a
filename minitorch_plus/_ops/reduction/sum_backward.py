"""The gradient of a sum or a mean."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import CPU, Array, Shape, Spec
from ..._dispatch import Fused, Kernel, Tensor, bind, exact, is_sparse
from ..._kernels.reference.elementwise import SMALL
from ..views.expand import Expand
from .reduction import Reduction


class SumBackward(Fused):
    """A small one is written out, which costs less than the view that a large one is."""

    sum: Reduction
    divisor: int
    shape: Shape

    def infer(self, grad: Spec) -> Any:
        result = grad.like(self.shape)
        small = 0 < result.size <= SMALL and grad.device is CPU and not grad.dtype._narrow
        return result if small and not grad.form else NotImplemented

    def kernel(self, grad: Spec) -> Kernel:
        shape, divisor, kept = self.shape, self.divisor, self.sum.kept(self.shape)

        def spread(grad: Array) -> Array:
            result = np.empty(shape, grad.dtype)
            share = grad.reshape(kept) if grad.ndim else grad[()]
            result[...] = share if divisor == 1 else share / divisor
            return result

        return exact(spread)

    def decompose(self, grad: Tensor) -> Tensor:
        share = grad.to_dense() if is_sparse(grad) else grad
        share = share if self.divisor == 1 else share / self.divisor
        if self.sum.axes[-1:] != (len(self.sum.axes) - 1,):  # leading axes broadcast by themselves
            share = share.view(self.sum.kept(self.shape))
        return bind(Expand(self.shape), share)
