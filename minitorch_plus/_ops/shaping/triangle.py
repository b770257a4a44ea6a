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
    """The lower triangle of each matrix, with zeros above it.

    Args:
        input: Matrices, ``(*, n, m)``, as is the result.
        diagonal: The highest diagonal to keep: 0 is the main one, and 1 the next up.

    Example:
        >>> torch.ones(3, 3).tril()
        tensor([[1., 0., 0.],
                [1., 1., 0.],
                [1., 1., 1.]])
    """
    return deliver(bind(Triangle(False, as_int(diagonal, "diagonal")), input), out)


@public
def triu(input: Tensor, diagonal: int = 0, *, out: Tensor | None = None) -> Tensor:
    """The upper triangle of each matrix, with zeros below it.

    Args:
        input: Matrices, ``(*, n, m)``, as is the result.
        diagonal: The lowest diagonal to keep: 0 is the main one, and 1 the next up.

    Example:
        >>> torch.ones(3, 3).triu(1)
        tensor([[0., 1., 1.],
                [0., 0., 1.],
                [0., 0., 0.]])
    """
    return deliver(bind(Triangle(True, as_int(diagonal, "diagonal")), input), out)


tril_ = in_place(tril)
triu_ = in_place(triu)
