"""Sums and means."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ..._core import Array, Shape, dtypes
from ..._core.coo_array import CooArray
from ..._core.dtype import INTEGER
from ..._core.dtypes import DTypeLike, as_dtype
from ..._dispatch import Gradients, is_sparse, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference import sparse
from ..._kernels.reference.summation import sum_axes
from ..arguments import Dims, reduced_axes
from ..forms import deliver

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Sum(Op):
    """A sum, divided by ``divisor`` before it is rounded to a narrow dtype."""

    def __init__(self, axes: Shape, keepdim: bool, divisor: int = 1) -> None:
        self.axes, self.keepdim, self.divisor = axes, keepdim, divisor

    def forward(self, x: Array) -> Array:
        total = sum_axes(x, self.axes, self.keepdim)
        return total if self.divisor == 1 else total / self.divisor

    def forward_sparse(self, x: CooArray) -> Any:
        if self.divisor != 1:
            raise NotImplementedError("mean does not take sparse tensors; call to_dense() first")
        return sparse.sum_axes(x, self.axes, self.keepdim)

    def backward(self, grad: Tensor) -> Gradients:
        if is_sparse(grad):
            grad = grad.to_dense()
        shape = self.input_shape()
        if self.divisor != 1:
            grad = grad / self.divisor
        if not self.keepdim and grad._spec.ndim:
            grad = grad.view([1 if dim in self.axes else n for dim, n in enumerate(shape)])
        return grad.expand(shape)


def accumulated(input: Tensor, dtype: DTypeLike | None, out: Tensor | None) -> Tensor:
    """The input in the dtype of its sum: the one asked for, or int64 for any integer."""
    if dtype is None and out is not None:
        dtype = out._dtype
    if dtype is None and input._dtype._category <= INTEGER:
        dtype = dtypes.int64
    return input if dtype is None else input.to(dtype=dtype)


@public
def sum(
    input: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The sum over ``dim``, or over everything. Integers and booleans add up in int64.

    Example:
        >>> torch.ones(2, 3).sum(1)
        tensor([3., 3.])
    """
    op = Sum(reduced_axes(dim, input._spec.ndim), keepdim)
    return deliver(apply(op, accumulated(input, dtype, out)), out)


@public
def mean(
    input: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The average over ``dim``, or over everything."""
    shape = input._spec.shape
    axes = reduced_axes(dim, len(shape))
    kind = input._dtype if dtype is None else as_dtype(dtype)
    if not kind._differentiable:
        raise RuntimeError(f"mean(): the dtype must be floating point or complex, not {kind}")
    op = Sum(axes, keepdim, math.prod([shape[axis] for axis in axes]))
    return deliver(apply(op, accumulated(input, dtype, out)), out)
