"""Diagonals and Vandermonde matrices."""

from __future__ import annotations

from ..._core import dtypes
from ..._dispatch import Tensor, public
from ..arguments import as_int
from ..shaping.cat import cat


@public
def diagonal(A: Tensor, *, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """``torch.diagonal``, but of the last two dimensions by default."""
    return A.diagonal(offset, dim1, dim2)


def powers_of(x: Tensor, count: int) -> Tensor:
    """The first ``count`` powers of each element, along a new last dimension."""
    factors = x.unsqueeze(-1).expand(*x.shape, max(count - 1, 0))
    return cat([x.new_ones((*x.shape, min(count, 1))), factors], -1).cumprod(-1)


@public
def vander(x: Tensor, *, N: int | None = None) -> Tensor:
    """The powers of ``x`` from 0 to ``N - 1``, as columns. By default the result is square."""
    x = x if x.ndim else x[None]
    count = x.shape[-1] if N is None else as_int(N, "N")
    if count < 2 or x.dtype is dtypes.bool_:
        raise RuntimeError(f"linalg.vander: Expected numbers and N > 1, not {x.dtype} and {count}")
    return powers_of(x, count)
