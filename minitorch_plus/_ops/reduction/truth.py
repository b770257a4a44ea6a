"""Whether, and how many, elements are not zero."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..._core.dtype import dtype
from ..._core.dtypes import bool_, uint8
from ..._dispatch import Tensor, bind, public
from ..arguments import Dims, reduced_axes
from ..forms import deliver
from .reduction import Reduction


class Truth(Reduction):
    every: bool
    differentiable = False

    def result_dtype(self, kind: dtype) -> dtype:
        return uint8 if kind is uint8 else bool_

    def forward(self, x: Array) -> Array:
        found: Any = (x.all if self.every else x.any)(self.axes, keepdims=self.keepdim)
        return found.astype(np.uint8) if x.dtype == np.uint8 else found


def _truth(every: bool, input: Tensor, dim: Dims, keepdim: bool, out: Tensor | None) -> Tensor:
    if out is not None and out.dtype not in (bool_, uint8):
        raise RuntimeError(f"all and any only support a bool tensor for out, not {out.dtype}")
    axes = () if dim in ((), []) else reduced_axes(dim, input._spec.ndim)
    result = bind(Truth(axes, keepdim, every), input)
    return result if out is None else deliver(result.to(out.dtype), out)


@public
def all(
    input: Tensor, dim: Dims = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """Whether every element is true, over ``dim`` or everything. A uint8 input gives uint8.

    Args:
        dim: A dimension, or a tuple of them; by default, all.

    Example:
        >>> x = torch.tensor([[True, False], [True, True]])
        >>> x.all(), x.all(1)
        (tensor(False), tensor([False,  True]))
    """
    return _truth(True, input, dim, keepdim, out)


@public
def any(
    input: Tensor, dim: Dims = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """Whether some element is true, over ``dim`` or everything. A uint8 input gives uint8.

    Args:
        dim: A dimension, or a tuple of them; by default, all.

    Example:
        >>> x = torch.tensor([[True, False], [False, False]])
        >>> x.any(), x.any(1)
        (tensor(True), tensor([ True, False]))
    """
    return _truth(False, input, dim, keepdim, out)


@public
def count_nonzero(input: Tensor, dim: Dims = None) -> Tensor:
    """The number of elements that are not zero, over ``dim`` or everything.

    Args:
        dim: A dimension, or a tuple of them; by default, all.

    Example:
        >>> torch.tensor([[0, 3], [4, 5]]).count_nonzero(1)
        tensor([1, 2])
    """
    return (input if input._dtype is bool_ else input != 0).sum(dim)
