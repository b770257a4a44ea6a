"""Sorts, in whole or in part. NaN counts as larger than any number."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import Primitive, Tensor, bind, public, shifting
from ..._kernels.reference import ordering
from ..arguments import as_int, wrap_dim
from ..forms import deliver, deliver_all
from ..indexing.gather import Gather
from ..reduction.values_and_indices import ValuesAndIndices


class Order(Primitive):
    """The indices along ``dim`` that ``find``, which works along the last dimension, gives.

    There are ``count`` of them in each row, or by default one for every element.
    """

    dim: int
    find: Callable[..., Array]
    count: int | None = None
    differentiable = False
    batch = shifting("dim")

    def infer(self, x: Spec, *settings: type) -> Spec:
        shape = list(x.shape)
        if shape and self.count is not None:
            shape[self.dim] = self.count
        return x.like(shape, dtypes.int64)

    def forward(self, x: Array, *settings: Any) -> Any:
        if not x.ndim:
            return namespace(x).zeros((), "int64")
        return self.find(x.swapaxes(self.dim, -1), *settings).swapaxes(self.dim, -1)


def require_ordered(input: Tensor, name: str, error: type[Exception] = RuntimeError) -> None:
    """Raises for complex numbers, which have no order."""
    if input._dtype.is_complex:
        raise error(f"{name} does not support complex dtypes such as {input.dtype}")


def pick(input: Tensor, dim: int, indices: Tensor) -> ValuesAndIndices:
    """The elements at indices that ``Order`` found."""
    values = bind(Gather(dim), input, indices) if input._spec.ndim else input.clone()
    return ValuesAndIndices(values, indices)


@public
def argsort(
    input: Tensor,
    dim: int = -1,
    descending: bool = False,
    *,
    stable: bool | None = False,
    out: Tensor | None = None,
) -> Tensor:
    """The indices that put the values in order along ``dim``. The arguments are those of ``sort``.

    Args:
        input: The values. The result has its shape, in int64.

    Example:
        >>> torch.tensor([30, 10, 20]).argsort(descending=True)
        tensor([0, 2, 1])
    """
    require_ordered(input, "sort")
    return deliver(
        bind(Order(wrap_dim(dim, input.ndim), ordering.argsort), input, bool(descending)), out
    )


@public
def sort(
    input: Tensor,
    dim: int = -1,
    descending: bool = False,
    *,
    stable: bool | None = False,
    out: Sequence[Tensor] | None = None,
) -> ValuesAndIndices:
    """The values in order along ``dim``, and where each came from.

    Args:
        input: The values. The results, ``values`` and ``indices``, have its shape. NaN counts as
            the largest.
        descending: Puts the largest first.
        stable: A hint with no effect: equal elements always keep their order.

    Example:
        >>> values, indices = torch.tensor([30, 10, 20]).sort()
        >>> values, indices
        (tensor([10, 20, 30]), tensor([1, 2, 0]))
    """
    dim = wrap_dim(dim, input.ndim)
    return deliver_all(pick(input, dim, argsort(input, dim, descending)), out)


@public
def msort(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The values sorted along the first dimension."""
    return deliver(sort(input, 0).values, out)


@public
def topk(
    input: Tensor,
    k: int,
    dim: int = -1,
    largest: bool = True,
    sorted: bool = True,
    *,
    out: Sequence[Tensor] | None = None,
) -> ValuesAndIndices:
    """The ``k`` largest, or smallest, values along ``dim``, and their indices.

    Args:
        input: The values. The results, ``values`` and ``indices``, have size ``k`` along ``dim``.
        k: How many.
        largest: If False, takes the smallest.
        sorted: A hint with no effect: they always come in order, the most extreme first.

    Example:
        >>> values, indices = torch.tensor([3, 9, 1, 7]).topk(2)
        >>> values, indices
        (tensor([9, 7]), tensor([1, 3]))
    """
    require_ordered(input, "topk")
    dim, k = wrap_dim(dim, input.ndim), as_int(k, "k")
    size = input.shape[dim] if input.ndim else 1
    if not 0 <= k <= size:
        raise RuntimeError(f"selected index k out of range: {k} of {size} elements")
    indices = bind(Order(dim, ordering.top_indices, k), input, k, bool(largest))
    return deliver_all(pick(input, dim, indices), out)
