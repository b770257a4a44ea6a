"""More ways to split a tensor into views."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any, cast

from ..._core import dtypes
from ..._dispatch import Tensor, bind, is_tensor, public, require_tensor
from ..._dispatch.graph.view import ONE_OF_SEVERAL
from ..._dispatch.public import variant
from ..arguments import Sizes, as_int, int_tuple, wrap_dim
from ..forms import Function
from .slice import chunk, split_method, split_with_sizes
from .subscripted import Slice


@public
def tensor_split(
    input: Tensor,
    indices_or_sections: Sizes | Tensor | None = None,
    dim: int = 0,
    *,
    sections: int | None = None,
    indices: Sequence[int] | None = None,
) -> tuple[Tensor, ...]:
    """Exactly so many views, as equal as can be; or the views between a list of indices.

    Args:
        indices_or_sections: How many parts, of which the first ones may be longer by one; or the
            positions at which to cut.
        sections: That count, by keyword.
        indices: Those positions, by keyword.

    Example:
        >>> x = torch.arange(5)
        >>> x.tensor_split(3)
        (tensor([0, 1]), tensor([2, 3]), tensor([4]))
        >>> x.tensor_split([1, 4])
        (tensor([0]), tensor([1, 2, 3]), tensor([4]))
    """
    if not input.ndim:
        raise RuntimeError("tensor_split expected at least a 1-dimensional tensor, not a 0-d one")
    cuts, dim = _the_one_given(indices_or_sections, sections, indices), wrap_dim(dim, input.ndim)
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
    return tuple([bind(Slice((*[(None,) * 3] * dim, (*pair, None))), input) for pair in bounds])


def _the_one_given(*spellings: Any) -> Any:
    given = [value for value in spellings if value is not None]
    if len(given) != 1:
        raise TypeError(f"a split takes either sections or indices, once, not {given}")
    return given[0]


def _even_split(name: str, axis: int, least: int, what: str) -> Callable[..., tuple[Tensor, ...]]:
    """The function that splits ``axis`` of a tensor with at ``least`` so many dimensions."""

    def split(
        input: Tensor,
        indices_or_sections: Sizes | None = None,
        *,
        sections: int | None = None,
        indices: Sequence[int] | None = None,
    ) -> tuple[Tensor, ...]:
        require_tensor(input, name)
        cuts = _the_one_given(indices_or_sections, sections, indices)
        dim = min(axis, input.ndim - 1)
        if input.ndim < least:
            raise RuntimeError(f"{name} needs {least} or more dimensions, not {list(input.shape)}")
        size = input.shape[dim]
        if not isinstance(cuts, Sequence) and (not as_int(cuts, "sections") or size % cuts):
            raise RuntimeError(f"{name}: the size {size} of dim {dim} is not divisible by {cuts}")
        return tensor_split(input, cuts, dim)

    split.__name__ = split.__qualname__ = name
    split.__doc__ = f"``tensor_split`` of {what}. Sections must come out equal."
    return split


hsplit = _even_split("hsplit", 1, 1, "the columns, or of a vector")
vsplit = _even_split("vsplit", 0, 2, "the rows")
dsplit = _even_split("dsplit", 2, 3, "the third dimension")


def _unguarded(split: Function, name: str) -> Function:
    def function(input: Tensor, *args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
        parts = split(input, *args, **kwargs)
        for part in parts:
            if part._view is not None and part._view.frozen is ONE_OF_SEVERAL:
                part._view.frozen = None
        return parts

    doc = f"``{name}`` whose results may be written to while they require a gradient."
    return cast(Function, variant(function, split, f"unsafe_{name}", doc))


unsafe_chunk = _unguarded(chunk, "chunk")
unsafe_split = _unguarded(split_method, "split")
unsafe_split_with_sizes = _unguarded(split_with_sizes, "split_with_sizes")
