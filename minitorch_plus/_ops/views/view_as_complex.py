"""Pairs of real numbers seen as complex ones."""

from __future__ import annotations

from ..._core import Spec
from ..._core.dtypes import float16, float32, float64
from ..._dispatch import Gradients, OpNode, Tensor, ViewPrimitive, bind, public, shifting
from .view_as_real import view_as_real


class ViewAsComplex(ViewPrimitive):
    batch = shifting()

    def infer(self, x: Spec) -> Spec:
        return x.viewed(x.shape[:-1], x.strides[:-1], x.dtype.to_complex())

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return view_as_real(grad)


@public
def view_as_complex(input: Tensor) -> Tensor:
    """A complex view of a real tensor whose last dimension holds two adjacent parts.

    Args:
        input: Floats of shape ``(*, 2)``, whose last stride is 1. The result is ``(*)``.

    Example:
        >>> torch.view_as_complex(torch.tensor([[1.0, 2.0], [3.0, 4.0]]))
        tensor([1.+2.j, 3.+4.j])
    """
    shape, strides = input._spec.shape, input.stride()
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
    return bind(ViewAsComplex(), input.resolve_neg())
