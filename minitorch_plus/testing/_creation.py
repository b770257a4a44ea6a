"""Random tensors for tests."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .._core import dtypes
from .._core.device import DeviceLike
from .._core.dtype import dtype as DType
from .._core.finfo import finfo
from .._core.iinfo import iinfo
from .._core.memory_format import memory_format as MemoryFormat
from .._ops.arguments import new_shape
from .._ops.exports import empty, view_as_real
from .._tensor import Tensor


def make_tensor(
    *shape: int | Sequence[int],
    dtype: DType,
    device: DeviceLike,
    low: float | None = None,
    high: float | None = None,
    requires_grad: bool = False,
    noncontiguous: bool = False,
    exclude_zero: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor that is uniform in ``[low, high)``, as far as the dtype reaches.

    By default that is from -9 to 9, with 9 itself for integers. ``noncontiguous`` leaves gaps
    between elements, and ``exclude_zero`` replaces zeros by the smallest positive value.

    Example:
        >>> torch.testing.make_tensor(3, dtype=torch.int64, device="cpu", low=4, high=5)
        tensor([4, 4, 4])
    """
    if noncontiguous and memory_format is not None:
        raise ValueError(f"noncontiguous can't be combined with {memory_format}")
    if requires_grad and not dtype._differentiable:
        raise ValueError(f"a tensor of {dtype} can't require a gradient")
    size = new_shape(shape)
    gaps = noncontiguous and math.prod(size) > 1
    result = empty((*size[:-1], 2 * size[-1]) if gaps else size, dtype=dtype, device=device)
    low, high = _bounds(dtype, low, high)
    if dtype._differentiable:
        parts = view_as_real(result) if dtype.is_complex else result
        if high - low > finfo(dtype).max:
            parts.uniform_(low / 2, high / 2).mul_(2)
        else:
            parts.uniform_(low, high)
    else:
        result.random_(math.ceil(low), math.ceil(high))
    if exclude_zero:
        result[result == 0] = finfo(dtype).tiny if dtype._differentiable else 1
    if gaps:
        result = result[..., 1::2].detach()
    elif memory_format is not None:
        result = result.clone(memory_format=memory_format)
    return result.requires_grad_(requires_grad)


def _bounds(kind: DType, low: float | None, high: float | None) -> tuple[float, float]:
    lowest, highest = 0.0, 2.0
    if kind is not dtypes.bool_:
        limits = finfo(kind) if kind._differentiable else iinfo(kind)
        past = not kind._differentiable and kind.itemsize < 8  # `high` itself is never drawn
        lowest, highest = limits.min, limits.max + past
    low = -9 if low is None else low
    high = 10 - kind._differentiable if high is None else high
    if not (low < high and low < highest and high >= lowest):
        raise ValueError(f"no value of {kind} is at least {low} and less than {high}")
    return max(low, lowest), min(high, highest)
