"""Products of elements."""

from __future__ import annotations

from ..._core import Array
from ..._core.dtypes import DTypeLike
from ..._dispatch import Gradients, OpNode, Tensor, bind, public
from ..arguments import as_int, reduced_axes
from ..forms import deliver
from .cumprod import products_before
from .reduction import Reduction
from .sum import accumulated


class Prod(Reduction):
    """Over one axis, or over all."""

    saves = (0,)
    saves_result = True

    def forward(self, x: Array) -> Array:
        return x.prod(self.axes, x.dtype, keepdims=self.keepdim)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, grad = node.input(), self.with_dims(node, grad)
        if x.is_meta or x.all():
            return grad * (self.with_dims(node, node.result()) / x).conj()
        # A zero can't be divided out: multiply what comes before it by what comes after.
        rows, axis = (x, self.axes[0]) if len(self.axes) == 1 else (x.reshape(-1), 0)
        others = products_before(rows, axis) * products_before(rows.flip(axis), axis).flip(axis)
        return grad * others.reshape(x.shape).conj()


@public
def prod(
    input: Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The product along ``dim``, or of everything. Integers and booleans multiply in int64.

    Args:
        dim: One dimension; by default, all the elements.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]).prod(1)
        tensor([ 2, 12])
    """
    axes = reduced_axes(None if dim is None else as_int(dim, "dim"), input._spec.ndim)
    return deliver(bind(Prod(axes, keepdim), accumulated(input, dtype, out)), out)
