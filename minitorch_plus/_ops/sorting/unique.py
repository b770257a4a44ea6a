"""Drops repeated elements or slices."""

from __future__ import annotations

import itertools
from typing import Any

from ..._core import UNKNOWN, Array, Spec, dtypes, namespace
from ..._dispatch import Primitive, Tensor, bind_several, public
from ..._kernels.reference import distinct
from ..arguments import wrap_dim
from .sort import require_ordered


class Unique(Primitive):
    """It has no derivative, and says so if backward reaches it."""

    dim: int | None
    sort: bool
    want_inverse: bool

    def infer(self, x: Spec) -> tuple[Spec, Spec, Spec]:
        dim, counts = self.dim, x.like((UNKNOWN,), dtypes.int64)
        if dim is None:
            return x.like((UNKNOWN,)), counts.like(x.shape), counts
        shape = *x.shape[:dim], UNKNOWN, *x.shape[dim + 1 :]
        return x.like(shape), counts.like((x.shape[dim],)), counts

    def forward(self, x: Array) -> tuple[Array, Array, Array]:
        xp, dim = namespace(x), self.dim
        slices = x.reshape(-1) if dim is None else xp.moveaxis(x, dim, 0)
        values, inverse, counts = distinct.distinct(slices, self.sort, self.want_inverse)
        if dim is None:
            return values, inverse.reshape(x.shape), counts
        return xp.moveaxis(values, 0, dim), inverse, counts


def _unique(input: Tensor, dim: int | None, sort: bool, inverse: bool, counts: bool) -> Any:
    require_ordered(input, "unique", NotImplementedError)
    if dim is not None:
        if input.shape.count(0) > (input.size(dim) == 0):
            raise RuntimeError(f"unique can't compare the empty slices of {list(input.shape)}")
        dim = wrap_dim(dim, input.ndim)
    results = bind_several(Unique(dim, sort, inverse), input)
    wanted = tuple(itertools.compress(results, (True, inverse, counts)))
    return wanted if len(wanted) > 1 else wanted[0]


@public
def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """The distinct elements, as a vector in rising order.

    Args:
        input: The values, in any shape.
        sorted: A hint with no effect: they always come in order.
        return_inverse: Also gives, for each of the input's, its position in the result.
        return_counts: Also gives how often each occurs.
        dim: Finds the distinct slices of this dimension instead, such as rows.

    Example:
        >>> torch.tensor([7, 2, 7]).unique(return_counts=True)
        (tensor([2, 7]), tensor([1, 2]))
    """
    return _unique(input, dim, True, return_inverse, return_counts)


@public
def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """``unique`` that merges only equal neighbours, and does not sort."""
    return _unique(input, dim, False, return_inverse, return_counts)
