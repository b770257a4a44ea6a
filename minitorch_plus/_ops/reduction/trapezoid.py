"""Integrals by the trapezoidal rule."""

from __future__ import annotations

from ..._core.dtypes import bool_
from ..._dispatch import Tensor, public, require_tensor
from ..arguments import as_number, wrap_dim
from .differences import diff, neighbours


def _doubled_areas(y: Tensor, x: Tensor | None, dx: float | None, dim: int) -> tuple[Tensor, int]:
    """Twice the area of each trapezoid, and their axis, counted from the end."""
    axis = wrap_dim(dim, y.ndim) - y.ndim
    if not y.ndim:
        raise IndexError(f"trapezoid: dimension specified as {dim} but y has no dimensions")
    if x is not None and dx is not None:
        raise TypeError(f"trapezoid takes x or dx, not both (dx={dx})")
    if y._dtype is bool_ or getattr(x, "_dtype", None) is bool_ or isinstance(dx, bool | complex):
        raise RuntimeError("trapezoid: y and x can't be bool, and dx must be a real number")
    left, right = neighbours(y, axis)
    if x is None:
        return (left + right) * as_number(1 if dx is None else dx, "dx"), axis
    require_tensor(x, "trapezoid", "x")
    if x.ndim == 1:
        if len(x) != y.shape[axis]:
            raise RuntimeError(f"trapezoid: {len(x)} values of x for {y.shape[axis]} samples")
        x = x.reshape(len(x), *[1] * (-axis - 1))
    x = x.reshape(*[1] * (y.ndim - x.ndim), *x.shape or (1,))
    return (left + right) * diff(x, dim=axis), axis


@public
def trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: float | None = None, dim: int = -1
) -> Tensor:
    """The integral along ``dim`` of samples taken at ``x``, or ``dx`` apart (1 by default).

    Example:
        >>> torch.trapezoid(torch.tensor([0.0, 1.0, 2.0])).item()
        2.0
    """
    areas, axis = _doubled_areas(y, x, dx, dim)
    return areas.sum(axis) / 2


@public
def cumulative_trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: float | None = None, dim: int = -1
) -> Tensor:
    """``trapezoid`` up to each sample after the first."""
    areas, axis = _doubled_areas(y, x, dx, dim)
    return areas.cumsum(axis) / 2
