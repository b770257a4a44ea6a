"""The affine map of a fully connected layer."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._core.tensor_data import TensorData
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference import matmul as kernels
from ..._kernels.reference.copying import contiguous
from ..._kernels.reference.summation import sum_axes
from ..arguments import require_tensor
from ..forms import deliver
from .matmul import check_same_dtype

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Linear(Op):
    saves_crossed = True

    def forward(self, x: Array, weight: Array, bias: Array | None) -> Array:
        self.has_bias = bias is not None
        if x.ndim == 1:
            return kernels.matmul(x[None], weight.T, bias)[0]
        return kernels.matmul(x, weight.T, bias)

    def backward(self, grad: Tensor) -> Gradients:
        return (
            grad @ self.input(1).conj() if self.needs(0) else None,
            _rows(grad).T @ _rows(self.input(0)).conj() if self.needs(1) else None,
            grad,
        )

    def fused_backward(self, grad: Array) -> Any:
        if grad.dtype.kind == "c":
            return NotImplemented
        rows = _array_rows(grad)
        grad_x = kernels.matmul(rows, self.input_array(1), None) if self.needs(0) else None
        return (
            None if grad_x is None else grad_x.reshape(self.input_shape()),
            kernels.matmul(rows.T, _array_rows(self.input_array(0)), None)
            if self.needs(1)
            else None,
            sum_axes(rows, (0,), False) if self.needs(2) else None,
        )


def _rows(x: Any) -> Any:
    return x if x.ndim == 2 else x.reshape(math.prod(x.shape[:-1]), x.shape[-1])


def _array_rows(x: Array) -> Array:
    return _rows(contiguous(x) if x.ndim > 2 else x)  # NumPy's reshape would copy on one thread


@public
def linear(
    input: Tensor, weight: Tensor, bias: Tensor | None = None, *, out: Tensor | None = None
) -> Tensor:
    """``input @ weight.T + bias``, from ``(*, in_features)`` to ``(*, out_features)``."""
    if not isinstance(weight, TensorData):
        require_tensor(weight, "linear", "weight")
    check_same_dtype("linear", input, weight, bias)
    shape, weight_shape = input._spec.shape, weight._spec.shape
    if not shape or len(weight_shape) not in (1, 2) or shape[-1] != weight_shape[-1]:
        have, want = (s[-1] if s else "no" for s in (shape, weight_shape))
        raise RuntimeError(
            f"linear: the input has {have} features (shape {list(shape)}) but the weight "
            f"expects {want} (shape {list(weight_shape)}): shapes cannot be multiplied"
        )
    if len(weight_shape) == 2 and (bias is None or bias._spec.shape == weight_shape[:1]):
        return deliver(apply(Linear(), input, weight, bias), out)
    product = input @ weight.t()
    return deliver(product if bias is None else product + bias.expand_as(product), out)
