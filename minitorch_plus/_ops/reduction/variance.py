"""Variances and standard deviations."""

from __future__ import annotations

import math
import warnings

import numpy as np

from ..._core import Array, Shape
from ..._core.dtype import dtype
from ..._core.dtypes import dtype_of
from ..._dispatch import Gradients, OpNode, Tensor, bind, public
from ..._kernels.reference.moments import squared_deviations
from ..arguments import Dims, reduced_axes
from ..forms import deliver
from ..precision import require_floating
from .reduction import Reduction


class Variance(Reduction):
    """The squared deviations over ``freedom``; with ``root``, the square root of that."""

    freedom: float
    root: bool
    saves = (0,)
    widens = False
    saves_result = property(lambda self: self.root)

    def result_dtype(self, kind: dtype) -> dtype:
        return kind.to_real()

    def forward(self, x: Array) -> Array:
        variance = squared_deviations(x, self.axes, self.keepdim) / self.freedom
        return (np.sqrt(variance) if self.root else variance).astype(
            dtype_of(x.dtype)._wide.to_real()._numpy
        )

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input()
        if self.root:
            flat = node.result() == 0
            grad = (grad / (2 * node.result().masked_fill(flat, 1))).masked_fill(flat, 0)
        centred = x - x.mean(self.axes, True)
        if not self.freedom:
            return self.with_dims(node, grad) * ((centred != 0).to(x.dtype) * math.inf)
        return self.with_dims(node, grad * (2 / self.freedom)) * centred


def _spread(
    name: str,
    input: Tensor,
    dim: Dims,
    unbiased: bool | None,
    keepdim: bool,
    correction: float | None,
) -> tuple[Tensor, Shape]:
    """The variance or its root, as ``name`` says, and the axes that were reduced."""
    if isinstance(dim, bool) and unbiased is None:
        dim, unbiased = None, dim
    if unbiased is not None and (correction is not None or not isinstance(unbiased, bool)):
        raise TypeError(f"{name}() takes a bool or a correction, not {unbiased=}, {correction=}")
    if correction is None:
        correction = unbiased is not False
    require_floating(input, name, complex_too=True)
    shape = input._spec.shape
    axes = reduced_axes(dim, len(shape))
    count = math.prod([shape[axis] for axis in axes])
    if count <= correction:
        warnings.warn(
            f"{name}(): degrees of freedom is <= 0: {count} values, less {float(correction):g}",
            stacklevel=4,
        )
    op = Variance(axes, keepdim, max(count - float(correction), 0), name.startswith("std"))
    return bind(op, input), axes


@public
def var(
    input: Tensor,
    dim: Dims = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
    out: Tensor | None = None,
) -> Tensor:
    r"""The variance, over some dimensions or over everything.

    .. math::

        \frac{1}{n - \text{correction}} \sum_i |x_i - \bar x|^2

    Args:
        dim: A dimension, or a tuple of them; by default, all.
        unbiased: The older way to give the correction: True for 1, and False for 0.
        correction: 1 by default, which gives the unbiased estimate. NumPy's default is 0.

    Example:
        >>> x = torch.tensor([1.0, 3.0])
        >>> x.var(), x.var(correction=0)
        (tensor(2.), tensor(1.))
    """
    return deliver(_spread("var", input, dim, unbiased, keepdim, correction)[0], out)


@public
def std(
    input: Tensor,
    dim: Dims = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The standard deviation: the square root of the variance. The arguments are those of ``var``.

    Example:
        >>> x = torch.tensor([1.0, 3.0])
        >>> x.std(), x.std(correction=0)
        (tensor(1.4142), tensor(1.))
    """
    return deliver(_spread("std", input, dim, unbiased, keepdim, correction)[0], out)


@public
def var_mean(
    input: Tensor,
    dim: Dims = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    """``var`` and ``mean`` over the same dimensions."""
    spread, axes = _spread("var_mean", input, dim, unbiased, keepdim, correction)
    return spread, input.mean(axes, keepdim)


@public
def std_mean(
    input: Tensor,
    dim: Dims = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    """``std`` and ``mean`` over the same dimensions."""
    spread, axes = _spread("std_mean", input, dim, unbiased, keepdim, correction)
    return spread, input.mean(axes, keepdim)
