"""Where the largest and smallest values are."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..._core import Array
from ..._core.dtypes import bool_
from ..._dispatch import public
from ..._dispatch.adapter import Op, apply
from ..arguments import reduced_axes, wrap_dim
from ..forms import deliver
from .checks import refuse_complex, require_elements, require_out_dtype

if TYPE_CHECKING:
    from ..._tensor import Tensor


class ArgExtreme(Op):
    differentiable = False

    def __init__(self, axis: int | None, keepdim: bool, largest: bool) -> None:
        self.axis, self.keepdim, self.largest = axis, keepdim, largest

    def forward(self, x: Array) -> Array:
        found = (x.argmax if self.largest else x.argmin)(self.axis, keepdims=self.keepdim)
        return found.astype(np.int64, copy=False)


def _locate(name: str, input: Tensor, dim: int | None, keepdim: bool, out: Tensor | None) -> Tensor:
    refuse_complex(input, name)
    if input._dtype is bool_:
        raise RuntimeError(f"{name}(): does not support bool input")
    ndim = input._spec.ndim
    axis = None if dim is None else wrap_dim(dim, ndim)
    require_elements(input, reduced_axes(axis, ndim), name, dim is not None)
    result = apply(ArgExtreme(axis if ndim else None, keepdim, name == "argmax"), input)
    require_out_dtype(out, result, name)
    return deliver(result, out)


@public
def argmax(
    input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The index of the first largest value along ``dim``, or in the flattened tensor.

    Example:
        >>> torch.tensor([[1, 7, 7], [9, 0, 2]]).argmax(1).tolist()
        [1, 0]
    """
    return _locate("argmax", input, dim, keepdim, out)


@public
def argmin(
    input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The index of the first smallest value along ``dim``, or in the flattened tensor."""
    return _locate("argmin", input, dim, keepdim, out)
