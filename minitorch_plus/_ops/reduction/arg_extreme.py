"""Where the largest and smallest values are."""

from __future__ import annotations

from ..._core import Array, dtypes
from ..._core.dtype import dtype
from ..._core.dtypes import bool_
from ..._dispatch import Tensor, bind, public
from ..._kernels.reference.extremes import extreme_places
from ..arguments import as_int, reduced_axes
from ..forms import deliver
from .checks import refuse_complex, require_elements, require_out_dtype
from .reduction import Reduction


class ArgExtreme(Reduction):
    """Over one axis, or over all as if they were flat."""

    largest: bool
    differentiable = widens = False

    def result_dtype(self, kind: dtype) -> dtype:
        return dtypes.int64

    def forward(self, x: Array) -> Array:
        return extreme_places(x, self.axes, self.keepdim, self.largest)


def _locate(name: str, input: Tensor, dim: int | None, keepdim: bool, out: Tensor | None) -> Tensor:
    refuse_complex(input, name)
    if input._dtype is bool_:
        raise RuntimeError(f"{name}(): does not support bool input")
    axes = reduced_axes(None if dim is None else as_int(dim, "dim"), input._spec.ndim)
    require_elements(input, axes, name, dim is not None)
    result = bind(ArgExtreme(axes, keepdim, name == "argmax"), input)
    require_out_dtype(out, result, name)
    return deliver(result, out)


@public
def argmax(
    input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The index of the first largest value along ``dim``, or in the flattened tensor.

    Args:
        dim: One dimension. Without it, the index is into the flattened tensor.

    Example:
        >>> scores = torch.tensor([[1, 7, 7], [9, 0, 2]])
        >>> scores.argmax(1), scores.argmax()
        (tensor([1, 0]), tensor(3))
    """
    return _locate("argmax", input, dim, keepdim, out)


@public
def argmin(
    input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The index of the first smallest value along ``dim``, or in the flattened tensor.

    The arguments are those of ``argmax``.

    Example:
        >>> torch.tensor([[1, 7, 7], [9, 0, 2]]).argmin(1)
        tensor([0, 1])
    """
    return _locate("argmin", input, dim, keepdim, out)
