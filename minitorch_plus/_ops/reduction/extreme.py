"""The largest and smallest values, without their indices."""

from __future__ import annotations

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, bind, public
from ..._kernels.reference.extremes import extremes
from ..arguments import Dims, as_int, reduced_axes
from ..forms import deliver, deliver_all
from .checks import refuse_complex, require_elements, require_out_dtype
from .min_max import MinMax
from .reduction import Reduction


class Extreme(Reduction):
    """Ties share the gradient evenly; with ``nan_ties``, NaNs count as equal."""

    largest: bool
    nan_ties: bool
    saves = (0,)
    saves_result = True
    widens = False
    launches_once = True

    def forward(self, x: Array) -> Array:
        return extremes(x, self.axes, self.keepdim, self.largest)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input()
        chosen = x == self.with_dims(node, node.result())
        if self.nan_ties:
            chosen = chosen | x.isnan()
        return self.with_dims(node, grad) / chosen.sum(self.axes, True) * chosen


def extreme(
    name: str, input: Tensor, dim: Dims, keepdim: bool, largest: bool, out: Tensor | None = None
) -> Tensor:
    """The maximum or minimum, on behalf of the function called ``name``."""
    refuse_complex(input, name)
    axes = reduced_axes(dim, input._spec.ndim)
    require_elements(input, axes, name, dim not in (None, (), []))
    require_out_dtype(out, input, name)
    return deliver(bind(Extreme(axes, keepdim, largest, name in ("max", "min")), input), out)


@public
def amax(
    input: Tensor, dim: Dims = (), keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The largest value over ``dim``, or over everything. Ties share the gradient.

    Unlike ``max``, it gives no indices, and its arguments are those of ``sum``, so it takes several
    dimensions.

    Example:
        >>> torch.arange(8).view(2, 2, 2).amax((1, 2))
        tensor([3, 7])
    """
    return extreme("amax", input, dim, keepdim, True, out)


@public
def amin(
    input: Tensor, dim: Dims = (), keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The smallest value over ``dim``, or over everything. Ties share the gradient.

    Unlike ``min``, it gives no indices, and its arguments are those of ``sum``, so it takes several
    dimensions.

    Example:
        >>> torch.arange(8).view(2, 2, 2).amin((1, 2))
        tensor([0, 4])
    """
    return extreme("amin", input, dim, keepdim, False, out)


@public
def aminmax(
    input: Tensor,
    *,
    dim: int | None = None,
    keepdim: bool = False,
    out: tuple[Tensor, Tensor] | None = None,
) -> MinMax:
    """``amin`` and ``amax`` along one dimension, or over everything, as ``(min, max)``."""
    dim = None if dim is None else as_int(dim, "dim")
    for target in out or ():
        require_out_dtype(target, input, "aminmax")
    ends = (extreme("aminmax", input, dim, keepdim, largest) for largest in (False, True))
    return deliver_all(MinMax(*ends), out)
