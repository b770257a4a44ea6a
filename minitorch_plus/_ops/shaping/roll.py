"""Shifts dimensions, wrapping round. The result is a copy."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, public, shifting
from ..._kernels.allocation import empty_like
from ..._kernels.reference.copying import copy_into
from ..arguments import Sizes, int_tuple, wrap_dim
from ..views.reshape import unshared
from .cat import Cat


class Roll(Primitive):
    """The first ``count`` elements of a dimension go to its end."""

    dim: int
    count: int
    widens = False
    launches_once = True
    jvp, batch = linear_in(), shifting("dim")

    def infer(self, x: Spec) -> Spec:
        joined: Spec = Cat(self.dim).infer(x)
        return joined

    def forward(self, x: Array) -> Array:
        y, rest = empty_like(x), x.shape[self.dim] - self.count
        target, source = y.swapaxes(0, self.dim), x.swapaxes(0, self.dim)
        copy_into(target[:rest], source[self.count :])
        copy_into(target[rest:], source[: self.count])
        return y

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Roll(self.dim, grad.shape[self.dim] - self.count), grad)


@public
def roll(input: Tensor, shifts: Sizes, dims: Sizes = ()) -> Tensor:
    """Shifts the elements along, and brings those that fall off the end back in at the start.

    Args:
        input: The tensor to shift. The result is a copy, of the same shape.
        shifts: By how many places, for each of ``dims``. A negative number shifts backward.
        dims: A dimension, or a tuple of them. Without it, the flattened input is rolled.

    Example:
        >>> torch.arange(4).roll(1).tolist()
        [3, 0, 1, 2]
    """
    steps, axes = int_tuple((shifts,), "shifts"), int_tuple((() if dims is None else dims,), "dims")
    if len(steps) == 1 and not axes:
        return unshared(roll(input.flatten(), steps, 0).view(input.shape))
    if not steps or len(steps) != len(axes):
        raise RuntimeError(f"shifts {list(steps)} and dimensions {list(axes)} must align")
    if not input.numel():
        return input.clone()
    for step, dim in zip(steps, axes, strict=True):
        size = input.size(dim)
        input = bind(Roll(wrap_dim(dim, input.ndim), -step % size), input)
    return input
