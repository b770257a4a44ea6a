"""The same elements with their dimensions reordered."""

from __future__ import annotations

import functools
from operator import index

from ..._core import HIDDEN, CooArray, Shape, Spec
from ..._core.strides import inverse_permutation
from ..._dispatch import Batch, Gradients, OpNode, Tensor, ViewPrimitive, bind, public
from ..._kernels.reference import sparse
from ..arguments import Sizes, int_tuple, wrap_dim, wrap_dims
from .reordered import Reordered


class Permute(ViewPrimitive):
    order: Shape

    def infer(self, x: Spec) -> Spec:
        return x.viewed(
            [x.shape[dim] for dim in self.order], [x.strides[dim] for dim in self.order]
        )

    def forward_sparse(self, x: CooArray) -> CooArray:
        return sparse.permute(x, self.order)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        # A view would end a hidden layout, which may be just what this undoes.
        kind = Reordered if grad._spec.form == HIDDEN and node.spare() else Permute
        return bind(kind(inverse_permutation(self.order)), grad)

    def batch(self, batch: Batch) -> Tensor:
        return bind(Permute((0, *[dim + 1 for dim in self.order])), batch.whole())


@public
def permute(input: Tensor, *order: Sizes, dims: Sizes | None = None) -> Tensor:
    """A view whose dimension ``i`` is the input's ``dims[i]``.

    Args:
        *order, dims: Each dimension once, in the new order: several ints or one sequence, which may
            also be given as ``dims``.

    Example:
        >>> image = torch.zeros(32, 48, 3)
        >>> image.permute(2, 0, 1).shape
        torch.Size([3, 32, 48])
    """
    given, ndim = int_tuple(order if dims is None else (dims,), "dims"), input._spec.ndim
    if len(given) != ndim:
        raise RuntimeError(f"permute: {list(given)} is no ordering of {ndim} dimensions")
    return bind(Permute(wrap_dims(given, ndim)), input)


@public
def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """A view with two dimensions swapped.

    Nothing is copied, so the result is usually not contiguous.

    Args:
        dim0, dim1: The two dimensions. Negative ones count from the end.

    Example:
        >>> torch.tensor([[1, 2, 3], [4, 5, 6]]).transpose(0, 1)
        tensor([[1, 4],
                [2, 5],
                [3, 6]])
        >>> torch.zeros(8, 4, 2).transpose(-2, -1).shape
        torch.Size([8, 2, 4])
    """
    return bind(Permute(_swapped(input._spec.ndim, index(dim0), index(dim1))), input)


@functools.lru_cache(maxsize=256)
def _swapped(ndim: int, dim0: int, dim1: int) -> Shape:
    order = list(range(ndim))
    a, b = wrap_dim(dim0, ndim), wrap_dim(dim1, ndim)
    if order:
        order[a], order[b] = b, a
    return tuple(order)


@public
def t(input: Tensor) -> Tensor:
    """The transpose of a matrix, as a view. A vector or a number is unchanged.

    Args:
        input: A tensor of at most two dimensions. For a batch of matrices, use ``x.mT``.

    Example:
        >>> torch.tensor([[1, 2, 3]]).t()
        tensor([[1],
                [2],
                [3]])
    """
    if input._spec.ndim > 2:
        raise RuntimeError(f"t() expects a tensor with <= 2 dimensions, not {list(input.shape)}")
    return reverse_dims(input)


def reverse_dims(input: Tensor) -> Tensor:
    """A view with the dimensions in reverse order."""
    return bind(Permute(tuple(reversed(range(input._spec.ndim)))), input)


def transpose_matrices(input: Tensor) -> Tensor:
    """A view with the last two dimensions swapped."""
    if input._spec.ndim == 1:
        raise RuntimeError(f"only matrices can be transposed, not shape {list(input.shape)}")
    return transpose(input, -2, -1) if input._spec.ndim else input


@public
def adjoint(input: Tensor) -> Tensor:
    """The conjugate transpose of each matrix."""
    return transpose_matrices(input).conj()


def hermitian(input: Tensor) -> Tensor:
    """The conjugate transpose of a matrix."""
    if input._spec.ndim > 2:
        raise RuntimeError(f"H takes one matrix, not shape {list(input.shape)}; use mH")
    return adjoint(input)


@public
def movedim(input: Tensor, source: Sizes, destination: Sizes) -> Tensor:
    """A view with the dimensions ``source`` at ``destination``. The others keep their order.

    Args:
        source: A dimension, or a tuple of them.
        destination: Where each goes.

    Example:
        >>> torch.zeros(8, 3, 32, 48).movedim(1, -1).shape
        torch.Size([8, 32, 48, 3])
    """
    ndim = input._spec.ndim
    moved, places = wrap_dims(source, ndim), wrap_dims(destination, ndim)
    if len(moved) != len(places):
        raise RuntimeError(f"movedim: source {source} and destination {destination} must pair up")
    arrivals = dict(zip(places, moved, strict=True))
    others = (dim for dim in range(ndim) if dim not in moved)
    order = [arrivals[dim] if dim in arrivals else next(others) for dim in range(ndim)]
    return bind(Permute(tuple(order)), input)


@public
def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor:
    """``transpose`` under NumPy's name.

    Args:
        axis0, axis1: The two dimensions to swap.

    Example:
        >>> torch.zeros(2, 3, 4).swapaxes(0, 2).shape
        torch.Size([4, 3, 2])
    """
    return transpose(input, axis0, axis1)
