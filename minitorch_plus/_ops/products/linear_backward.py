"""The three gradients of a linear layer."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import CPU, Array, Spec
from ..._dispatch import Fused, Gradients, Kernel, Tensor, exact
from ..._kernels.reference.copying import contiguous
from ..._kernels.reference.matmul import column_sums, matmul
from ..._kernels.reference.summation import LONGEST_PLAIN_SUM

TINY = 1 << 17  # multiply-adds, up to which NumPy's BLAS is as quick as a tuned kernel


class LinearBackward(Fused):
    """The input's gradient is made if the weight is given, and the weight's if the input is."""

    with_bias: bool
    widens = False
    launches_once = True

    def infer(self, grad: Spec, x: Spec | None, weight: Spec | None) -> Any:
        if grad.dtype.is_complex:
            return NotImplemented
        return (
            weight and grad.like((*grad.shape[:-1], weight.shape[1])),
            x and grad.like((grad.shape[-1], x.shape[-1])),
            grad.like(grad.shape[-1:]) if self.with_bias else None,
        )

    def kernel(self, grad: Spec, x: Spec | None, weight: Spec | None) -> Kernel:
        return (
            exact(self._tiny)
            if grad.ndim == 2 and is_tiny(grad, (x or weight or grad).shape[-1])
            else self.forward
        )

    def _tiny(self, grad: Array, x: Array | None, weight: Array | None) -> tuple[Any, ...]:
        return (
            None if weight is None else grad.dot(weight),
            None if x is None else grad.T.dot(x),
            np.add.reduce(grad, 0) if self.with_bias else None,
        )

    def forward(self, grad: Array, x: Array | None, weight: Array | None) -> tuple[Any, ...]:
        rows = _array_rows(grad)
        grad_x = None if weight is None else matmul(rows, weight, None)
        return (
            None if grad_x is None else grad_x.reshape(*grad.shape[:-1], grad_x.shape[1]),
            None if x is None else matmul(rows.T, _array_rows(x), None),
            column_sums(rows) if self.with_bias else None,
        )

    def decompose(self, grad: Tensor, x: Tensor | None, weight: Tensor | None) -> Gradients:
        grad_weight = None if x is None else _rows(grad).T @ _rows(x).conj()
        return None if weight is None else grad @ weight.conj(), grad_weight, grad


def is_tiny(x: Spec, features: int) -> bool:
    """Whether to leave a matrix's product with a weight to NumPy. Its sums must be short too."""
    short = x.device is CPU and x.ndim <= 2 and max(*x.shape, features) <= LONGEST_PLAIN_SUM
    return (
        short
        and not x.dtype._narrow
        and x.size * features <= (TINY if x.size > x.shape[-1] else TINY >> 5)
    )


def _rows(x: Any) -> Any:
    return x if x.ndim == 2 else x.reshape(math.prod(x.shape[:-1]), x.shape[-1])


def _array_rows(x: Array) -> Any:
    return _rows(contiguous(x) if x.ndim > 2 else x)  # NumPy's reshape would copy on one thread
