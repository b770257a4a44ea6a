"""The upper or lower triangle of each matrix."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, public, shifting
from ..._kernels.reference.rearranging import triangle
from ..arguments import as_int
from ..forms import deliver, in_place


class Triangle(Primitive):
    upper: bool
    diagonal: int
    widens = False
    jvp, batch = linear_in(), shifting()

    def infer(self, x: Spec) -> Spec:
        if x.ndim < 2:
            raise RuntimeError(f"input tensor must have at least 2 dimensions, not {list(x.shape)}")
        return x.like()

    def forward(self, x: Array) -> Array:
        return triangle(x, self.upper, max(-x.shape[-2], min(self.diagonal, x.shape[-1])))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Triangle(self.upper, self.diagonal), grad)


@public
def tril(input: Tensor, diagonal: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Zeroes what lies above a diagonal of each matrix. 0 is the main one, and 1 the next up."""
    return deliver(bind(Triangle(False, as_int(diagonal, "diagonal")), input), out)


@public
def triu(input: Tensor, diagonal: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Zeroes what lies below a diagonal of each matrix. 0 is the main one, and 1 the next up."""
    return deliver(bind(Triangle(True, as_int(diagonal, "diagonal")), input), out)


tril_ = in_place(tril)
triu_ = in_place(triu)
