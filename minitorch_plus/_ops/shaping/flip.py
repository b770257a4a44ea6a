"""Reverses and rotates dimensions. The results are copies."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core import Array, Shape, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, public, shifting
from ..._kernels.reference import rearranging
from ..arguments import Sizes, as_int, int_tuple, wrap_dims
from ..copying.copy import row_major_copy
from ..views.reshape import unshared


class Flip(Primitive):
    dims: Shape
    widens = False
    jvp, batch = linear_in(), shifting("dims")

    def infer(self, x: Spec) -> Spec:
        return x.copied()

    def forward(self, x: Array) -> Array:
        return rearranging.flip(x, self.dims)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Flip(self.dims), grad)


@public
def flip(input: Tensor, *which: Sizes, dims: Sizes | None = None) -> Tensor:
    """A copy in which each of ``dims`` runs backwards.

    It stands in for ``x[::-1]``, since a slice's step can't be negative.

    Args:
        input: The tensor to reverse. The result has its shape.
        *which, dims: The dimensions: several ints or one sequence, which may also be given as
            ``dims``.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]).flip(1)
        tensor([[2, 1],
                [4, 3]])
    """
    if bool(which) == (dims is not None):
        raise TypeError(f"flip() takes the dims exactly once, not {which} and dims={dims}")
    return bind(Flip(wrap_dims(int_tuple(which or (dims,), "dims"), input.ndim)), input)


@public
def fliplr(input: Tensor) -> Tensor:
    """``flip`` of the columns, dimension 1."""
    if input.ndim < 2:
        raise RuntimeError(f"fliplr: Input must be >= 2-d, not {list(input.shape)}")
    return flip(input, 1)


@public
def flipud(input: Tensor) -> Tensor:
    """``flip`` of the rows, dimension 0."""
    if input.ndim < 1:
        raise RuntimeError("flipud: Input must be >= 1-d, not 0-d")
    return flip(input, 0)


@public
def rot90(input: Tensor, k: int = 1, dims: Sequence[int] = (0, 1)) -> Tensor:
    """Turns ``k`` quarter turns, from the first of ``dims`` towards the second."""
    plane, ndim = int_tuple((dims,), "dims"), input.ndim
    if len(plane) != 2 or ndim < 2:
        raise RuntimeError(f"rot90 needs two dims of shape {list(input.shape)}, not {dims}")
    (first, second), turns = wrap_dims(plane, ndim), as_int(k, "k") % 4
    if turns % 2:
        return unshared(flip(input, second if turns == 1 else first).transpose(first, second))
    return flip(input, plane) if turns else row_major_copy(input)
