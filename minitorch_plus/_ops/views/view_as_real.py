"""Complex numbers seen as pairs of real ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.dtypes import dtype_of
from ...core.storage import Storage, strided_view
from ...engine.apply import apply
from ...engine.op import Gradients
from ...engine.view_op import ViewOp
from ..arguments import (
    tensor_function,
)

if TYPE_CHECKING:
    from ..._tensor import Tensor


class ViewAsReal(ViewOp):
    def forward(self, x: Array) -> Array:
        real = dtype_of(x.dtype).to_real()._numpy
        strides = (*x.strides, real.itemsize)
        return strided_view(Storage(x).bytes(), real, (*x.shape, 2), strides, 0)

    def backward(self, grad: Tensor) -> Gradients:
        return grad.new_empty(grad.shape).copy_(grad)._view_as_complex()


@tensor_function
def view_as_real(input: Tensor) -> Tensor:
    """A view of a complex tensor with a last dimension of two: real and imaginary part."""
    if not input._dtype.is_complex:
        raise RuntimeError(f"expected a complex tensor, not {input.dtype}")
    return apply(ViewAsReal(), input)


@tensor_function
def real(input: Tensor) -> Tensor:
    """A view of the real parts. A real tensor is returned as it is."""
    return view_as_real(input).select(-1, 0) if input._dtype.is_complex else input


@tensor_function
def imag(input: Tensor) -> Tensor:
    """A view of the imaginary parts of a complex tensor."""
    return view_as_real(input).select(-1, 1)
