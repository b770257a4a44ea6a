"""Sliding windows along one dimension, as a view."""

from __future__ import annotations

from ..._core import Spec
from ..._dispatch import Gradients, OpNode, Tensor, ViewPrimitive, bind
from ..._dispatch.graph.region import Region
from ..._dispatch.graph.relocate import relocate
from ..arguments import as_int, wrap_dim


class Unfold(ViewPrimitive):
    dim: int
    size: int
    step: int

    def infer(self, x: Spec) -> Spec:
        if not x.ndim:
            return x.viewed((self.size,), (x.itemsize,))
        shape, strides = [*x.shape, self.size], [*x.strides, x.strides[self.dim]]
        shape[self.dim] = (shape[self.dim] - self.size) // self.step + 1
        strides[self.dim] *= self.step
        return x.viewed(shape, strides)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        whole = node.input_spec().like()
        return relocate(grad, Region(self.infer(whole)), Region(whole))


def unfold(input: Tensor, dimension: int, size: int, step: int) -> Tensor:
    """A view of windows of ``size`` elements, ``step`` apart; a new last dimension holds each.

    Args:
        dimension: The one to slide along. Its length ``n`` becomes ``(n - size) // step + 1``.
        size: The length of a window.
        step: The distance from the start of one window to that of the next.

    Example:
        >>> torch.arange(5).unfold(0, 3, 2)
        tensor([[0, 1, 2],
                [2, 3, 4]])
    """
    dim, size, step = wrap_dim(dimension, input.ndim), as_int(size), as_int(step, "step")
    length = input.shape[dim] if input.ndim else 1
    if not 0 <= size <= length:
        raise RuntimeError(f"maximum size for tensor at dimension {dim} is {length}, not {size}")
    if step <= 0:
        raise RuntimeError(f"step is {step} but must be > 0")
    return bind(Unfold(dim, size, step), input)
