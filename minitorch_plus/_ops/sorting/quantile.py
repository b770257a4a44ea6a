"""The values below which given fractions of the elements lie."""

from __future__ import annotations

from ..._core import Array, dtypes
from ..._dispatch import Tensor, is_tensor, public
from ..arguments import reduced_axes
from ..forms import deliver
from ..value_check import check_values
from ..views.reshape import unshared

_ROUNDINGS = {"lower": "floor", "higher": "ceil", "nearest": "round"}


def _fractions(input: Tensor, q: float | Tensor, interpolation: str) -> Tensor:
    """``q`` as a tensor, once the arguments have been checked."""
    if input._dtype not in (dtypes.float32, dtypes.float64) or not input.numel():
        raise RuntimeError(
            f"quantile() input must be non-empty, and float or double, not {input.dtype} of "
            f"shape {list(input.shape)}"
        )
    if interpolation not in ("linear", "midpoint", *_ROUNDINGS):
        raise RuntimeError(
            "quantile() interpolation must be one of linear, lower, higher, midpoint or nearest, "
            f"but got {interpolation!r}"
        )
    q = q if is_tensor(q) else input.new_full((), q)
    if q._dtype is not input._dtype or q.ndim > 1:
        raise RuntimeError(
            f"quantile() q must be a scalar or 1D tensor of {input.dtype}, not {q.dtype} of "
            f"shape {list(q.shape)}"
        )
    check_values(_check_fractions, q)
    return q


def _check_fractions(q: Array) -> None:
    if not ((q >= 0) & (q <= 1)).all():
        raise RuntimeError(f"quantile() q must be in the range [0, 1], but got {q.tolist()}")


def _quantile(
    input: Tensor,
    q: float | Tensor,
    dim: int | None,
    keepdim: bool,
    interpolation: str,
    skip_nan: bool,
) -> Tensor:
    q, axes = _fractions(input, q, interpolation), reduced_axes(dim, input.ndim)
    shape = [1 if d in axes else n for d, n in enumerate(input.shape) if keepdim or d not in axes]
    rows = (input.movedim(axes, -1) if len(axes) == 1 else input.flatten()).sort().values
    missing, last = rows.isnan().sum(-1, keepdim=True), rows.shape[-1] - 1
    # Ranks are worked out in the input's precision, as PyTorch's are; NaNs have sorted last.
    ranks = q.flatten() * (last - missing).clamp(min=0)
    if not skip_nan:
        ranks = ranks.masked_fill(missing > 0, last)

    def at(rounding: str) -> Tensor:
        return rows.gather(-1, getattr(ranks.detach(), rounding)().long().clamp(max=last))

    if interpolation in _ROUNDINGS:
        found = at(_ROUNDINGS[interpolation])
    else:
        weights = 0.5 if interpolation == "midpoint" else ranks - ranks.detach().floor()
        found = at("floor").lerp(at("ceil"), weights)
    return unshared(found.movedim(-1, 0).reshape([*q.shape, *shape]).contiguous())


@public
def quantile(
    input: Tensor,
    q: float | Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
    out: Tensor | None = None,
) -> Tensor:
    """The value a fraction ``q`` of the way through the sorted elements, or those along ``dim``.

    Among ``n`` elements, that is position ``q * (n - 1)``. The result is NaN if any element is.

    Args:
        input: Floating-point values.
        q: From 0 to 1, where 0.5 gives the median. A vector adds a first dimension to the result.
        dim: One dimension, which the result lacks; by default, all the elements.
        interpolation: What to give between two elements: ``"linear"``, ``"lower"``, ``"higher"``,
            ``"nearest"`` or ``"midpoint"``.

    Example:
        >>> torch.tensor([4.0, 1.0, 2.0]).quantile(0.75).item()
        3.0
    """
    return deliver(_quantile(input, q, dim, keepdim, interpolation, False), out)


@public
def nanquantile(
    input: Tensor,
    q: float | Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
    out: Tensor | None = None,
) -> Tensor:
    """``quantile`` of the elements that are not NaN."""
    return deliver(_quantile(input, q, dim, keepdim, interpolation, True), out)
