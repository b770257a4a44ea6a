"""Sliding windows along one dimension, as a view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.storage import Storage
from ...core.strides import contiguous_strides
from ...engine.apply import apply
from ...engine.op import Gradients
from ...engine.region import Region
from ...engine.relocate import relocate
from ...engine.view_op import ViewOp
from ..arguments import as_int, wrap_dim

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Unfold(ViewOp):
    def __init__(self, dim: int, size: int, step: int) -> None:
        self.dim, self.size, self.step = dim, size, step

    def _windows(self, whole: Region) -> Region:
        if not whole.shape:
            return whole._replace(shape=(self.size,), strides=(whole.dtype.itemsize,))
        shape, strides = [*whole.shape, self.size], [*whole.strides, whole.strides[self.dim]]
        shape[self.dim] = (shape[self.dim] - self.size) // self.step + 1
        strides[self.dim] *= self.step
        return whole._replace(shape=tuple(shape), strides=tuple(strides))

    def forward(self, x: Array) -> Array:
        return self._windows(Region(x.shape, x.strides, 0, x.dtype)).within(Storage(x).bytes())

    def backward(self, grad: Tensor) -> Gradients:
        shape, kind = self.input_shape(), grad._dtype._numpy
        whole = Region(
            shape, tuple([s * kind.itemsize for s in contiguous_strides(shape)]), 0, kind
        )
        return relocate(grad, self._windows(whole), whole)


def unfold(input: Tensor, dimension: int, size: int, step: int) -> Tensor:
    """A view of windows of ``size`` elements, ``step`` apart; a new last dimension holds each.

    Example:
        >>> torch.arange(5).unfold(0, 3, 2).tolist()
        [[0, 1, 2], [2, 3, 4]]
    """
    dim, size, step = wrap_dim(dimension, input.ndim), as_int(size), as_int(step, "step")
    length = input.shape[dim] if input.ndim else 1
    if not 0 <= size <= length:
        raise RuntimeError(f"maximum size for tensor at dimension {dim} is {length}, not {size}")
    if step <= 0:
        raise RuntimeError(f"step is {step} but must be > 0")
    return apply(Unfold(dim, size, step), input)
