"""Sums and means."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import CPU, Array, CooArray, Spec, dtypes, namespace
from ..._core.dtype import INTEGER
from ..._core.dtypes import DTypeLike, as_dtype
from ..._dispatch import (
    Gradients,
    Kernel,
    OpNode,
    Tensor,
    bind,
    exact,
    is_sparse,
    linear_in,
    public,
)
from ..._kernels.allocation import empty_like
from ..._kernels.reference import sparse
from ..._kernels.reference.copying import cast
from ..._kernels.reference.elementwise import SMALL, SOME, map_into
from ..._kernels.reference.summation import LONGEST_PLAIN_SUM, sum_axes
from ..arguments import Dims, reduced_axes
from ..forms import deliver
from .integer_sum import IntegerSum
from .reduction import Reduction
from .sum_backward import SumBackward


class Sum(Reduction):
    """A sum, divided by ``divisor`` before it is rounded to a narrow dtype."""

    divisor: int = 1
    widens = False
    launches_once = True
    jvp = linear_in()

    def kernel(self, x: Spec) -> Kernel:
        if (
            x.size > LONGEST_PLAIN_SUM
            or x.device is not CPU
            or x.dtype._narrow
            or not x.dtype._differentiable
        ):
            return self.forward
        axes, keepdim, divisor = self.axes, self.keepdim, self.divisor
        reduce: Kernel = np.add.reduce

        def few(x: Array) -> Array:
            total = reduce(x, axes, None, None, keepdim)
            return np.asarray(total if divisor == 1 else total / divisor)

        return exact(few) if x.c_contiguous and not x.form else few

    def forward(self, x: Array) -> Array:
        total = namespace(x).asarray(sum_axes(x, self.axes, self.keepdim))
        if self.divisor == 1:
            return cast(total, x.dtype)
        most = 0 if x.size > SOME else SMALL  # a sum that was launched is not waited for
        return map_into(empty_like(total, x.dtype), np.divide, (total, float(self.divisor)), most)

    def forward_sparse(self, x: CooArray) -> Any:
        if self.divisor != 1:
            raise NotImplementedError("mean does not take sparse tensors; call to_dense() first")
        return sparse.sum_axes(x, self.axes, self.keepdim)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(SumBackward(self, self.divisor, node.input_shape()), grad)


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
    """The sum over some dimensions, or over everything. Integers and booleans add up in int64.

    Args:
        dim: A dimension, or a tuple of them; by default, all. Negative ones count from the end.

    Example:
        >>> x = torch.tensor([[1, 2, 3], [4, 5, 6]])
        >>> x.sum(), x.sum(0)
        (tensor(21), tensor([5, 7, 9]))
        >>> x.sum(1, keepdim=True)
        tensor([[ 6],
                [15]])
    """
    axes = reduced_axes(dim, input._spec.ndim)
    if input._dtype._category <= INTEGER and dtype is None and out is None and not is_sparse(input):
        return bind(IntegerSum(axes, keepdim), input)
    return deliver(bind(Sum(axes, keepdim), accumulated(input, dtype, out)), out)


@public
def mean(
    input: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    r"""The average, :math:`\sum_i x_i / n`, over some dimensions or over everything.

    Integers need a floating-point ``dtype``. The arguments are those of ``sum``.

    Example:
        >>> x = torch.tensor([[1.0, 2.0], [3.0, 6.0]])
        >>> x.mean(), x.mean(1)
        (tensor(3.), tensor([1.5000, 4.5000]))
    """
    shape = input._spec.shape
    axes = reduced_axes(dim, len(shape))
    kind = input._dtype if dtype is None else as_dtype(dtype)
    if not kind._differentiable:
        raise RuntimeError(f"mean(): the dtype must be floating point or complex, not {kind}")
    op = Sum(axes, keepdim, math.prod(map(shape.__getitem__, axes)))
    return deliver(bind(op, accumulated(input, dtype, out)), out)
