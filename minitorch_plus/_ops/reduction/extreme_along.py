"""``max`` and ``min``, whose form along a dimension gives the indices too."""

from __future__ import annotations

from typing import Any, overload

import numpy as np

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import Gradients, OpNode, Tensor, bind_several, is_tensor, public
from ..._kernels.reference.extremes import extremes_and_places
from ..arguments import as_int, reduced_axes
from ..forms import deliver, deliver_all
from .checks import refuse_complex, require_elements, require_out_dtype
from .extreme import extreme
from .reduction import Reduction
from .values_and_indices import ValuesAndIndices


class ExtremeAlong(Reduction):
    """Of several ties, the first is chosen and gets the whole gradient."""

    largest: bool
    saves_result = True
    widens = False

    def infer(self, x: Spec) -> tuple[Spec, Spec]:
        values = super().infer(x)
        return values, values.like(dtype=dtypes.int64)

    def forward(self, x: Array) -> tuple[Array, Array]:
        if not self.axes:
            return x, namespace(x).zeros((), np.int64)
        return extremes_and_places(x, self.axes[0], self.keepdim, self.largest)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        if not self.axes:
            return grad
        indices, grad = self.with_dims(node, node.result(1)), self.with_dims(node, grad)
        return grad.new_zeros(node.input_shape()).scatter_(self.axes[0], indices, grad)


def _any_form(
    name: str, input: Tensor, dim: Any, keepdim: bool | None, other: Any, out: Any
) -> Any:
    largest = name == "max"
    if is_tensor(dim) and other is None:
        dim, other = None, dim
    if (dim is None and keepdim is not None) or (dim is not None and other is not None):
        raise TypeError(f"{name}() takes no argument, a tensor, or a dim with keepdim")
    if other is not None:
        return deliver(input.maximum(other) if largest else input.minimum(other), out)
    if dim is None:
        return extreme(name, input, None, False, largest, out)
    refuse_complex(input, name)
    axes = reduced_axes(as_int(dim, "dim"), input._spec.ndim)
    require_elements(input, axes, name, True)
    found = ValuesAndIndices(*bind_several(ExtremeAlong(axes, bool(keepdim), largest), input))
    for target, result in zip(out or (), found, strict=False):
        require_out_dtype(target, result, name)
    return deliver_all(found, out)


@overload
def max(input: Tensor, other: Tensor = ..., *, out: Tensor | None = None) -> Tensor: ...
@overload
def max(input: Tensor, dim: int, keepdim: bool = False, *, out: Any = None) -> ValuesAndIndices: ...
@public  # type: ignore[misc]
def max(
    input: Tensor,
    dim: Any = None,
    keepdim: bool | None = None,
    *,
    other: Any = None,
    out: Any = None,
) -> Any:
    """The largest element; with a ``dim``, ``(values, indices)``; with a tensor, ``maximum``.

    NaN counts as the largest. Along a dimension, the first of equal values gives the index and gets
    the gradient.

    Args:
        dim: One dimension; by default, all the elements. A tensor here is taken as ``other``.
        other: A tensor to compare with, element by element.

    Example:
        >>> x = torch.tensor([[1, 7], [9, 0]])
        >>> x.max()
        tensor(9)
        >>> values, indices = x.max(dim=1)
        >>> values, indices
        (tensor([7, 9]), tensor([1, 0]))
    """
    return _any_form("max", input, dim, keepdim, other, out)


@overload
def min(input: Tensor, other: Tensor = ..., *, out: Tensor | None = None) -> Tensor: ...
@overload
def min(input: Tensor, dim: int, keepdim: bool = False, *, out: Any = None) -> ValuesAndIndices: ...
@public  # type: ignore[misc]
def min(
    input: Tensor,
    dim: Any = None,
    keepdim: bool | None = None,
    *,
    other: Any = None,
    out: Any = None,
) -> Any:
    """The smallest element; with a ``dim``, ``(values, indices)``; with a tensor, ``minimum``.

    NaN counts as the smallest. The arguments are those of ``max``.

    Example:
        >>> x = torch.tensor([[1, 7], [9, 0]])
        >>> x.min()
        tensor(0)
        >>> values, indices = x.min(dim=1)
        >>> values, indices
        (tensor([1, 0]), tensor([0, 1]))
    """
    return _any_form("min", input, dim, keepdim, other, out)
