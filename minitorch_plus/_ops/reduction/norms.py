"""What is built on the vector norm."""

from __future__ import annotations

from typing import Any

from ..._core.dtypes import DTypeLike
from ..._dispatch import Tensor, public
from ..arguments import Dims, as_number, reduced_axes, wrap_dim
from ..forms import deliver, in_place
from .vector_norm import vector_norm


@public
def norm(
    input: Tensor,
    p: float | str | None = "fro",
    dim: Dims = None,
    keepdim: bool = False,
    out: Tensor | None = None,
    dtype: DTypeLike | None = None,
) -> Tensor:
    r"""The p-norm, :math:`(\sum_i |x_i|^p)^{1/p}`, over some dimensions or over everything.

    Args:
        p: A number, as in ``linalg.vector_norm``. ``"fro"`` is 2. ``"nuc"`` is the sum of the
            singular values, over two dimensions.
        dim: A dimension, or a tuple of them; by default, all.

    Example:
        >>> x = torch.tensor([3.0, -4.0])
        >>> torch.norm(x), torch.norm(x, 1)
        (tensor(5.), tensor(7.))
    """
    if not isinstance(p, str):
        return vector_norm(input, 2 if p is None else p, dim, keepdim, dtype=dtype, out=out)
    axes = reduced_axes(dim, input._spec.ndim)
    if p == "fro" and (dim is None or len(axes) <= 2):
        return vector_norm(input, 2, dim, keepdim, dtype=dtype, out=out)
    if p != "nuc" or len(axes) != 2:
        raise RuntimeError(
            f"norm: the order must be a number, or 'fro' or 'nuc' over two dimensions, "
            f"but got {p!r} over {list(axes)}"
        )
    matrices: Any = input.to(dtype=dtype).movedim(axes, (-2, -1))
    result = matrices.svd()[1].sum(-1)
    return deliver(result.unsqueeze(axes[0]).unsqueeze(axes[1]) if keepdim else result, out)


def norm_method(
    input: Tensor,
    p: float | str | None = "fro",
    dim: Dims = None,
    keepdim: bool = False,
    dtype: DTypeLike | None = None,
) -> Tensor:
    r"""The p-norm, :math:`(\sum_i |x_i|^p)^{1/p}`. The arguments are those of ``norm``.

    Example:
        >>> torch.tensor([[3.0, 4.0], [0.0, 1.0]]).norm(dim=1)
        tensor([5., 1.])
    """
    return norm(input, p, dim, keepdim, dtype=dtype)


@public
def dist(input: Tensor, other: Tensor, p: float = 2) -> Tensor:
    """The p-norm of ``input - other``."""
    return vector_norm(input - other, p)


@public
def renorm(
    input: Tensor, p: float, dim: int, maxnorm: float, *, out: Tensor | None = None
) -> Tensor:
    """Scales down each slice along ``dim`` whose p-norm is above ``maxnorm``, to that norm."""
    order, limit = as_number(p, "p"), as_number(maxnorm, "maxnorm")
    if isinstance(order, complex) or isinstance(limit, complex) or not (order > 0 and limit >= 0):
        raise RuntimeError(f"renorm: expected real p > 0 and maxnorm >= 0, not {p} and {maxnorm}")
    if input.ndim < 2:
        raise RuntimeError(f"renorm: input needs at least 2 dimensions, not {list(input.shape)}")
    others = [axis for axis in range(input.ndim) if axis != wrap_dim(dim, input.ndim)]
    norms = vector_norm(input, order, others, True)
    return deliver(input * (limit / (norms + 1e-7)).where(norms > limit, 1), out)


renorm_ = in_place(renorm)
