"""Running sums."""

from __future__ import annotations

from ..._core import Array
from ..._core.dtypes import DTypeLike
from ..._dispatch import Gradients, OpNode, Tensor, bind, linear_in, public
from ..._kernels.reference import scans
from ..forms import deliver
from .scan import Scan, refuse_bool, scan, scan_in_place
from .sum import accumulated


class Cumsum(Scan):
    from_end: bool = False
    jvp = linear_in()

    def forward(self, x: Array) -> Array:
        return scans.cumsum(x, self.axis, self.from_end)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Cumsum(self.axis, not self.from_end), grad)


def sums_from_the_end(x: Tensor, axis: int) -> Tensor:
    """Each element plus all that come after it."""
    return bind(Cumsum(axis, True), x)


@public
def cumsum(
    input: Tensor, dim: int, *, dtype: DTypeLike | None = None, out: Tensor | None = None
) -> Tensor:
    r"""The running sum along ``dim``: :math:`y_i = x_0 + \cdots + x_i`.

    Args:
        input: The result has its shape. Integers and booleans add up in int64.

    Example:
        >>> torch.tensor([1, 2, 3]).cumsum(0).tolist()
        [1, 3, 6]
    """
    return deliver(scan(Cumsum, refuse_bool(accumulated(input, dtype, out), "cumsum"), dim), out)


@public
def cumsum_(input: Tensor, dim: int, *, dtype: DTypeLike | None = None) -> Tensor:
    """Like ``cumsum``, but overwrites its input and returns it."""
    return scan_in_place(cumsum, input, dim, dtype)
