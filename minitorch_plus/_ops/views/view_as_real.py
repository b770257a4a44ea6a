"""Complex numbers seen as pairs of real ones."""

from __future__ import annotations

from ..._core import Spec
from ..._dispatch import Gradients, OpNode, Tensor, ViewPrimitive, bind, public, shifting
from .part import Part


class ViewAsReal(ViewPrimitive):
    batch = shifting()

    def infer(self, x: Spec) -> Spec:
        real = x.dtype.to_real()
        return x.viewed((*x.shape, 2), (*x.strides, real.itemsize), real)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.new_empty(grad.shape).copy_(grad)._view_as_complex()


@public
def view_as_real(input: Tensor) -> Tensor:
    """A view of a complex tensor with a last dimension of two: real and imaginary part.

    Args:
        input: Complex numbers, of shape ``(*)``. The result is ``(*, 2)``.

    Example:
        >>> torch.view_as_real(torch.tensor([1 + 2j, 3 + 4j]))
        tensor([[1., 2.],
                [3., 4.]])
    """
    if not input._dtype.is_complex:
        raise RuntimeError(f"expected a complex tensor, not {input.dtype}")
    return bind(ViewAsReal(), input.resolve_conj())


@public
def real(input: Tensor) -> Tensor:
    """A view of the real parts. A real tensor is returned as it is."""
    return bind(Part(0), input) if input._dtype.is_complex else input


@public
def imag(input: Tensor) -> Tensor:
    """A view of the imaginary parts of a complex tensor."""
    return bind(Part(1), input)
