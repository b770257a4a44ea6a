"""The gradient of a sum or a mean."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..._core import CPU, Array, Shape, Spec
from ..._dispatch import Fused, Kernel, Tensor, bind, exact
from ..._kernels.reference.elementwise import SMALL
from .spread import Spread

if TYPE_CHECKING:
    from .sum import Sum


class SumBackward(Fused):
    """A small one is written out, which costs less than the view that a large one is."""

    sum: Sum
    shape: Shape

    def infer(self, grad: Spec) -> Any:
        result = grad.like(self.shape)
        small = 0 < result.size <= SMALL and grad.device is CPU and not grad.dtype._narrow
        return result if small and not grad.form else NotImplemented

    def kernel(self, grad: Spec) -> Kernel:
        shape, divisor = self.shape, self.sum.divisor
        kept = [1 if dim in self.sum.axes else size for dim, size in enumerate(shape)]

        def spread(grad: Array) -> Array:
            result, share = (
                np.empty(shape, grad.dtype),
                grad.reshape(kept) if grad.ndim else grad[()],
            )
            result[...] = share if divisor == 1 else share / divisor
            return result

        return exact(spread)

    def decompose(self, grad: Tensor) -> Tensor:
        op, dense = self.sum, grad.to_dense()
        share = dense if op.divisor == 1 else dense / op.divisor
        return bind(Spread(op.axes, op.keepdim, self.shape), share)
