"""Evenly spaced values."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Unpack

from ...core import dtypes
from ...core.arrays import namespace_of, quiet
from ...kernels.allocation import empty
from ...kernels.reference.copying import copy_into
from ..arguments import (
    Operand,
    as_number,
)
from .options import Options, finish, resolve

if TYPE_CHECKING:
    from ..._tensor import Tensor


def arange(
    start: Operand = 0, end: Operand | None = None, step: Operand = 1, **options: Unpack[Options]
) -> Tensor:
    """From ``start`` up to, but not including, ``end``. One argument is the end.

    Example:
        >>> torch.arange(1, 7, 2)
        tensor([1, 3, 5])
    """
    bounds: list[Any] = [
        as_number(n) for n in ((0, start, step) if end is None else (start, end, step))
    ]
    whole = all(isinstance(n, int) for n in bounds)
    kind, where = resolve(options, dtypes.int64 if whole else None)
    if kind is dtypes.bool_ or kind.is_complex:
        raise NotImplementedError(f"arange is not implemented for {kind}")
    if not all(map(math.isfinite, bounds)):
        raise RuntimeError(f"unsupported range: {bounds[0]} -> {bounds[1]}, step {bounds[2]}")
    if kind is dtypes.int64:
        bounds, whole = [int(n) for n in bounds], True
    first, last, stride = bounds
    if stride == 0 or (last - first) * stride < 0:
        raise RuntimeError(f"step {stride} must be nonzero and lead from {first} to {last}")
    count = -((first - last) // stride) if whole else math.ceil((last - first) / stride)
    xp = namespace_of(where)
    array = empty((count,), kind._numpy, xp)
    if not kind.is_floating_point:
        first, stride = int(first), int(stride)
    quiet().run(copy_into, array, xp.arange(count) * stride + first)
    return finish(array, kind, where, options)
