"""Sums of some of the elements: those that are numbers, or those on the diagonal."""

from __future__ import annotations

from ..._core.dtypes import DTypeLike
from ..._dispatch import Tensor, public
from ..arguments import Dims
from ..forms import deliver
from ..precision import require_floating
from .checks import refuse_complex
from .scan import refuse_bool
from .sum import sum


@public
def nansum(
    input: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """``sum``, with each NaN counted as zero."""
    refuse_complex(input, "nansum")
    numbers = input.masked_fill(input.isnan(), 0) if input.is_floating_point() else input
    return sum(numbers, dim, keepdim, dtype=dtype, out=out)


@public
def nanmean(
    input: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The average of the elements that are not NaN, over ``dim`` or everything."""
    require_floating(input, "nanmean")
    total = nansum(input, dim, keepdim, dtype=dtype)
    require_floating(total, "nanmean", complex_too=True)
    return deliver(total / sum(input == input, dim, keepdim), out)


@public
def trace(input: Tensor) -> Tensor:
    r"""The sum of a matrix's main diagonal, :math:`\sum_i x_{ii}`.

    Args:
        input: One matrix, which need not be square.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]).trace()
        tensor(5)
    """
    if input.ndim != 2:
        raise RuntimeError(f"trace: expected a matrix, but got shape {list(input.shape)}")
    return sum(refuse_bool(input, "trace").diagonal())
