"""NumPy's ways to split a tensor into views."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core import dtypes
from ...engine.link import is_tensor
from ..arguments import Sizes, as_int, int_tuple, tensor_function, wrap_dim
from .slice import along

if TYPE_CHECKING:
    from ..._tensor import Tensor


@tensor_function
def tensor_split(
    input: Tensor,
    indices_or_sections: Sizes | Tensor | None = None,
    dim: int = 0,
    *,
    sections: int | None = None,
    indices: Sequence[int] | None = None,
) -> tuple[Tensor, ...]:
    """Exactly so many views, as equal as can be; or the views between a list of indices.

    Example:
        >>> [part.tolist() for part in torch.arange(5).tensor_split(3)]
        [[0, 1], [2, 3], [4]]
    """
    given: list[Any] = [v for v in (indices_or_sections, sections, indices) if v is not None]
    if len(given) != 1:
        raise TypeError(f"tensor_split takes either sections or indices, once, not {given}")
    if not input.ndim:
        raise RuntimeError("tensor_split expected at least a 1-dimensional tensor, not a 0-d one")
    cuts, dim = given[0], wrap_dim(dim, input.ndim)
    if is_tensor(cuts):
        if cuts._dtype is not dtypes.int64 or cuts.ndim > 1:
            raise RuntimeError(
                f"tensor_split needs int64 of at most 1 dim, not {cuts.dtype} {list(cuts.shape)}"
            )
        cuts = cuts.tolist()
    if not isinstance(cuts, Sequence):
        if as_int(cuts, "sections") <= 0:
            raise RuntimeError(f"number of sections must be larger than 0, got {cuts}")
        length, longer = divmod(input.shape[dim], cuts)
        cuts = [n * length + min(n, longer) for n in range(1, cuts)]
    bounds = itertools.pairwise([0, *int_tuple((cuts,), "indices"), None])
    return tuple([along(input, dim, slice(*pair)) for pair in bounds])


def _even_split(input: Tensor, cuts: Sizes, dim: int, ndim: int, name: str) -> tuple[Tensor, ...]:
    if input.ndim < ndim:
        raise RuntimeError(f"{name} requires at least {ndim} dimensions, not {list(input.shape)}")
    size = input.shape[dim]
    if not isinstance(cuts, Sequence) and (not as_int(cuts, "sections") or size % cuts):
        raise RuntimeError(f"{name}: the size {size} of dim {dim} is not divisible by {cuts}")
    return tensor_split(input, cuts, dim)


@tensor_function
def hsplit(input: Tensor, indices_or_sections: Sizes) -> tuple[Tensor, ...]:
    """``tensor_split`` of the columns, or of a vector. Sections must come out equal."""
    return _even_split(input, indices_or_sections, int(input.ndim > 1), 1, "hsplit")


@tensor_function
def vsplit(input: Tensor, indices_or_sections: Sizes) -> tuple[Tensor, ...]:
    """``tensor_split`` of the rows. Sections must come out equal."""
    return _even_split(input, indices_or_sections, 0, 2, "vsplit")


@tensor_function
def dsplit(input: Tensor, indices_or_sections: Sizes) -> tuple[Tensor, ...]:
    """``tensor_split`` of the third dimension. Sections must come out equal."""
    return _even_split(input, indices_or_sections, 2, 3, "dsplit")
