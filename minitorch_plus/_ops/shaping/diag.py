"""Matrices built from their diagonals."""

from __future__ import annotations

from ..._dispatch import Tensor, public
from ..arguments import as_int, wrap_dim
from ..forms import deliver


@public
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """Makes a diagonal matrix of each vector: ``(*, n)`` becomes ``(*, n, n)``.

    Args:
        input: The vectors, along the last dimension.
        offset: Which diagonal, counting up from the main one. The matrices grow to hold it.
        dim1, dim2: The dimensions of the result that hold the rows and the columns.

    Example:
        >>> torch.diag_embed(torch.tensor([[1, 2]]))
        tensor([[[1, 0],
                 [0, 2]]])
    """
    side, shape = input.size(-1) + abs(as_int(offset, "offset")), list(input.shape[:-1])
    for dim in sorted(wrap_dim(dim, input.ndim + 1) for dim in (dim1, dim2)):
        shape.insert(dim, side)
    result = input.new_zeros(shape)
    result.diagonal(offset, dim1, dim2).copy_(input)
    return result


@public
def diag(input: Tensor, diagonal: int = 0, *, out: Tensor | None = None) -> Tensor:
    """The matrix with this vector as a diagonal; or a copy of a diagonal of this matrix.

    Args:
        input: A vector or a matrix. For batches, see ``diag_embed`` and ``diagonal``.
        diagonal: Which one: 0 is the main one, 1 the next up, and -1 the next down.

    Example:
        >>> torch.diag(torch.tensor([1, 2]))
        tensor([[1, 0],
                [0, 2]])
        >>> torch.diag(torch.tensor([[1, 2], [3, 4]]))
        tensor([1, 4])
    """
    if input.ndim not in (1, 2):
        raise RuntimeError(f"diag(): Supports 1D or 2D tensors. Got shape {list(input.shape)}")
    result = diag_embed(input, diagonal) if input.ndim == 1 else input.diagonal(diagonal).clone()
    return deliver(result, out)


@public
def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    """The matrix with the flattened input as a diagonal."""
    return diag_embed(input.flatten(), offset)
