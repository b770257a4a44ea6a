"""Pairs of real numbers seen as complex ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.dtypes import dtype_of, float16, float32, float64
from ...core.storage import Storage, strided_view
from ...engine.apply import apply
from ...engine.op import Gradients
from ...engine.view_op import ViewOp
from ..arguments import (
    tensor_function,
)
from .view_as_real import view_as_real

if TYPE_CHECKING:
    from ..._tensor import Tensor


class ViewAsComplex(ViewOp):
    def forward(self, x: Array) -> Array:
        kind = dtype_of(x.dtype).to_complex()._numpy
        return strided_view(Storage(x).bytes(), kind, x.shape[:-1], x.strides[:-1], 0)

    def backward(self, grad: Tensor) -> Gradients:
        return view_as_real(grad)


@tensor_function
def view_as_complex(input: Tensor) -> Tensor:
    """A complex view of a real tensor whose last dimension holds two adjacent parts."""
    shape, strides = input._array.shape, input.stride()
    if input._dtype not in (float16, float32, float64) or shape[-1:] != (2,):
        raise RuntimeError(
            "view_as_complex needs half, float or double and a last dimension of size 2, "
            f"not {input.dtype} of shape {list(shape)}"
        )
    odd = [s for s, n in zip(strides[:-1], shape, strict=False) if s % 2 and n > 1]
    if strides[-1] != 1 or odd or input.storage_offset() % 2:
        raise RuntimeError(
            "view_as_complex needs a last stride of 1, and the other strides and the offset even, "
            f"not strides {strides} and offset {input.storage_offset()}"
        )
    return apply(ViewAsComplex(), input)
