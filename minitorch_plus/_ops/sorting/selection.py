"""Picks one element of each row by its rank or its frequency."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public
from ..._kernels.reference import ordering
from ..arguments import as_int, wrap_dim
from ..forms import deliver_all
from ..indexing.checks import require_apart
from ..reduction.values_and_indices import ValuesAndIndices
from ..views.reshape import unshared
from .sort import Order, pick, require_ordered


class Median(Primitive):
    """The lower median of all the elements. Those that equal it share the gradient."""

    skip_nan: bool
    saves = (0,)
    saves_result = True

    def infer(self, x: Spec) -> Spec:
        return x.like(())

    def forward(self, x: Array) -> Any:
        xp, numbers = namespace(x), x[x == x]
        if not numbers.size or (numbers.size < x.size and not self.skip_nan):
            return xp.full((), xp.nan).astype(x.dtype)
        middle = (numbers.size - 1) // 2
        return xp.partition(numbers, middle)[middle]

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, median = node.input(), node.result()
        tied = (x == median) | (x.isnan() & median.isnan())
        return tied * (grad / tied.sum().clamp(min=1))


def _select(
    input: Tensor,
    dim: int,
    keepdim: bool,
    out: Sequence[Tensor] | None,
    name: str,
    find: Callable[..., Array],
    *settings: Any,
) -> ValuesAndIndices:
    require_ordered(input, name, NotImplementedError)
    dim = wrap_dim(dim, input.ndim)
    if input.ndim and not input.shape[dim]:
        raise IndexError(f"{name}(): Expected reduction dim {dim} to have non-zero size")
    for target in out or ():
        require_apart(target, input)
    if out and (out[0].dtype, out[-1].dtype) != (input._dtype, dtypes.int64):
        kinds = [target.dtype for target in out]
        raise RuntimeError(f"{name}(): out must be {input.dtype} and torch.int64, not {kinds}")
    found = pick(input, dim, bind(Order(dim, find, 1), input, *settings))
    if not keepdim:
        found = ValuesAndIndices(*[unshared(part.squeeze(dim)) for part in found])
    return deliver_all(found, out)


@public
def kthvalue(
    input: Tensor,
    k: int,
    dim: int = -1,
    keepdim: bool = False,
    *,
    out: Sequence[Tensor] | None = None,
) -> ValuesAndIndices:
    """The ``k``-th smallest value along ``dim``, counting from 1, and its index."""
    size = input.size(dim) if input.ndim else 1
    if size and not 1 <= as_int(k, "k") <= size:
        raise RuntimeError(f"kthvalue(): selected number k out of range: {k} of {size} elements")
    return _select(input, dim, keepdim, out, "kthvalue", ordering.kth_index, as_int(k, "k") - 1)


@public
def mode(
    input: Tensor, dim: int = -1, keepdim: bool = False, *, out: Sequence[Tensor] | None = None
) -> ValuesAndIndices:
    """The most frequent value along ``dim``, the smallest if several are, and its last index.

    Args:
        input: The values. The results, ``values`` and ``indices``, lack ``dim``.

    Example:
        >>> tuple(torch.tensor([5, 2, 5, 1]).mode())
        (tensor(5), tensor(2))
    """
    return _select(input, dim, keepdim, out, "mode", ordering.mode_index)


def _median(
    input: Tensor, dim: int | None, keepdim: bool, out: Sequence[Tensor] | None, skip_nan: bool
) -> Any:
    if dim is not None:
        return _select(input, dim, keepdim, out, "median", ordering.median_index, skip_nan)
    if keepdim or out is not None:
        raise TypeError("median() takes keepdim and out only together with dim")
    require_ordered(input, "median", NotImplementedError)
    return bind(Median(skip_nan), input)


@public
def median(
    input: Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    out: Sequence[Tensor] | None = None,
) -> Any:
    """The middle value, or the lower of the two; along ``dim``, the values and their indices.

    It is NaN if any element is.

    Args:
        input: The values. Along ``dim``, the results lack that dimension.
        dim: One dimension; by default, all the elements.

    Example:
        >>> torch.tensor([9, 1, 4, 2]).median()
        tensor(2)
    """
    return _median(input, dim, keepdim, out, False)


@public
def nanmedian(
    input: Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    out: Sequence[Tensor] | None = None,
) -> Any:
    """``median`` of the elements that are not NaN."""
    return _median(input, dim, keepdim, out, True)
