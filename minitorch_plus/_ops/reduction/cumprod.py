"""Running products."""

from __future__ import annotations

from ..._core import Array
from ..._core.dtypes import DTypeLike
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..._kernels.reference import scans
from ..forms import deliver
from .cumsum import sums_from_the_end
from .scan import Scan, refuse_bool, scan, scan_in_place
from .sum import accumulated


class Cumprod(Scan):
    saves = (0,)
    saves_result = True

    def forward(self, x: Array) -> Array:
        return scans.cumprod(x, self.axis)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, axis = node.input().conj(), self.axis
        if x.is_meta or x.all():
            return sums_from_the_end(grad * node.result().conj(), axis) / x
        later = x.narrow(axis, 1, x.shape[axis] - 1)
        return products_before(x, axis) * self.gather_from_later(grad, later)


def products_before(x: Tensor, axis: int) -> Tensor:
    """For each element, the product of those before it."""
    shifted = x.roll(1, axis)
    shifted.select(axis, 0).fill_(1)
    return shifted.cumprod(axis)


@public
def cumprod(
    input: Tensor, dim: int, *, dtype: DTypeLike | None = None, out: Tensor | None = None
) -> Tensor:
    r"""The running product along ``dim``: :math:`y_i = x_0 \cdots x_i`.

    Args:
        input: The result has its shape. Integers and booleans multiply in int64.

    Example:
        >>> torch.tensor([1, 2, 3, 4]).cumprod(0)
        tensor([ 1,  2,  6, 24])
    """
    return deliver(scan(Cumprod, refuse_bool(accumulated(input, dtype, out), "cumprod"), dim), out)


@public
def cumprod_(input: Tensor, dim: int, *, dtype: DTypeLike | None = None) -> Tensor:
    """Like ``cumprod``, but overwrites its input and returns it."""
    return scan_in_place(cumprod, input, dim, dtype)
