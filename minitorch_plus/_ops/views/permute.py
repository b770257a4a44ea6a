"""The same elements with their dimensions reordered."""

from __future__ import annotations

import functools
from operator import index
from typing import TYPE_CHECKING, Any

from ...core.arrays import Array, Shape
from ...core.coo_array import CooArray
from ...core.strides import inverse_permutation
from ...engine.apply import apply_view
from ...engine.op import Gradients
from ...engine.view_op import ViewOp
from ...kernels.reference import sparse
from ..arguments import (
    Sizes,
    int_tuple,
    tensor_function,
    wrap_dim,
    wrap_dims,
)

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Permute(ViewOp):
    reuses_gradient = True

    def __init__(self, order: Shape) -> None:
        self.order = order

    def forward(self, x: Array) -> Array:
        return x.transpose(self.order)

    def forward_sparse(self, x: CooArray) -> CooArray:
        return sparse.permute(x, self.order)

    def backward(self, grad: Tensor) -> Gradients:
        return apply_view(Permute(inverse_permutation(self.order)), grad)

    def fused_backward(self, grad: Array, spare: bool = False) -> Any:
        # A view would end a hidden layout, which may be just what this undoes.
        undone = grad.transpose(inverse_permutation(self.order))
        return (undone,) if spare and undone.flags.c_contiguous else NotImplemented


@tensor_function
def permute(input: Tensor, *order: Sizes, dims: Sizes | None = None) -> Tensor:
    """A view whose dimension ``i`` is the input's ``dims[i]``."""
    given, ndim = int_tuple(order if dims is None else (dims,), "dims"), input._values.ndim
    if len(given) != ndim:
        raise RuntimeError(f"permute: {list(given)} is no ordering of {ndim} dimensions")
    return apply_view(Permute(wrap_dims(given, ndim)), input)


@tensor_function
def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """A view with two dimensions swapped."""
    return apply_view(Permute(_swapped(input._values.ndim, index(dim0), index(dim1))), input)


@functools.lru_cache(maxsize=256)
def _swapped(ndim: int, dim0: int, dim1: int) -> Shape:
    order = list(range(ndim))
    a, b = wrap_dim(dim0, ndim), wrap_dim(dim1, ndim)
    if order:
        order[a], order[b] = b, a
    return tuple(order)


@tensor_function
def t(input: Tensor) -> Tensor:
    """The transpose of a matrix. A vector or a number is unchanged."""
    if input._values.ndim > 2:
        raise RuntimeError(f"t() expects a tensor with <= 2 dimensions, not {list(input.shape)}")
    return reverse_dims(input)


def reverse_dims(input: Tensor) -> Tensor:
    """A view with the dimensions in reverse order."""
    return apply_view(Permute(tuple(reversed(range(input._values.ndim)))), input)


def transpose_matrices(input: Tensor) -> Tensor:
    """A view with the last two dimensions swapped."""
    if input._values.ndim == 1:
        raise RuntimeError(f"only matrices can be transposed, not shape {list(input.shape)}")
    return transpose(input, -2, -1) if input._values.ndim else input


@tensor_function
def adjoint(input: Tensor) -> Tensor:
    """The conjugate transpose of each matrix."""
    return transpose_matrices(input).conj()


def hermitian(input: Tensor) -> Tensor:
    """The conjugate transpose of a matrix."""
    if input._values.ndim > 2:
        raise RuntimeError(f"H takes one matrix, not shape {list(input.shape)}; use mH")
    return adjoint(input)


@tensor_function
def movedim(input: Tensor, source: Sizes, destination: Sizes) -> Tensor:
    """A view with the dimensions ``source`` at ``destination``. The others keep their order."""
    ndim = input._values.ndim
    moved, places = wrap_dims(source, ndim), wrap_dims(destination, ndim)
    if len(moved) != len(places):
        raise RuntimeError(f"movedim: source {source} and destination {destination} must pair up")
    arrivals = dict(zip(places, moved, strict=True))
    others = (dim for dim in range(ndim) if dim not in moved)
    order = [arrivals[dim] if dim in arrivals else next(others) for dim in range(ndim)]
    return apply_view(Permute(tuple(order)), input)


@tensor_function
def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor:
    """``transpose`` under NumPy's name."""
    return transpose(input, axis0, axis1)
