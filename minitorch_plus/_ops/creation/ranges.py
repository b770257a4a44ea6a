"""Evenly spaced values."""

from __future__ import annotations

import math
from typing import Any, Unpack

from ..._core import dtypes, spec_of
from ..._core.promotion import common_dtype
from ..._dispatch import Tensor, bind, is_tensor, public
from ..arguments import Operand, as_int, as_number
from .options import Options, finish, resolve
from .progression import Progression
from .spaced import Spaced


@public
def arange(
    start: Operand | None = None,
    end: Operand | None = None,
    step: Operand = 1,
    **options: Unpack[Options],
) -> Tensor:
    """A vector from ``start`` up to, but not including, ``end``. One argument is the end.

    Its length is ``ceil((end - start) / step)``. With a step that is no whole number, rounding may
    add an element, so prefer ``linspace``.

    Args:
        start: The first value; 0 by default.
        end: The bound.
        step: The difference between neighbours, which may be negative.
        dtype: By default ``int64`` if all three are ints, and else the default dtype.

    Example:
        >>> torch.arange(4)
        tensor([0, 1, 2, 3])
        >>> torch.arange(1, 0, -0.25)
        tensor([1.0000, 0.7500, 0.5000, 0.2500])
    """
    given = (0, start) if end is None else (0 if start is None else start, end)
    bounds: list[Any] = [as_number(n, "each of start, end and step") for n in (*given, step)]
    whole = all(isinstance(n, int) for n in bounds)
    kind, where = resolve(options, dtypes.int64 if whole else None)
    if kind is dtypes.bool_ or kind.is_complex:
        raise NotImplementedError(f"arange is not implemented for {kind}")
    if not all(map(math.isfinite, bounds)):
        raise RuntimeError(f"unsupported range: {bounds[0]} -> {bounds[1]}, step {bounds[2]}")
    if kind is dtypes.int64:
        if 0 < abs(bounds[2]) < 1:
            raise ValueError(f"step must be nonzero, but {step} is 0 as {kind}")
        bounds, whole = [math.trunc(n) for n in bounds], True
    first, last, stride = bounds
    if stride == 0 or (last - first) * stride < 0:
        raise RuntimeError(f"step {stride} must be nonzero and lead from {first} to {last}")
    count = -((first - last) // stride) if whole else math.ceil((last - first) / stride)
    return finish(bind(Progression(spec_of((count,), kind, where)), first, stride), options)


@public
def closed_range(
    start: Operand, end: Operand, step: Operand = 1, **options: Unpack[Options]
) -> Tensor:
    """The older ``arange``, which includes ``end`` and has the default dtype."""
    first, last, stride = (float(as_number(n).real) for n in (start, end, step))
    if not stride or not 0 <= (last - first) / stride < math.inf:
        raise RuntimeError(f"step {step} must be nonzero and lead from {start} to {end}")
    kind, where = resolve(options)
    count = int((last - first) / stride) + 1
    return finish(bind(Progression(spec_of((count,), kind, where)), first, stride), options)


def _spaced(
    start: Operand, end: Operand, steps: int, base: float | None, options: Options
) -> Tensor:
    """``linspace``, or with a base ``logspace``."""
    for bound in (start, end):
        if is_tensor(bound) and bound.ndim:
            raise RuntimeError(f"start and end must be 0-dimensional, not {list(bound.shape)}")
    ends = [x if is_tensor(x) else as_number(x, "each of start and end") for x in (start, end)]
    count = as_int(steps, "steps")
    if count < 0:
        raise RuntimeError(f"number of steps must be non-negative, not {count}")
    imaginary = common_dtype(*ends).is_complex
    kind, where = resolve(options, dtypes.get_default_dtype().to_complex() if imaginary else None)
    if imaginary and not kind.is_complex:
        raise RuntimeError(f"the complex range {start} to {end} can't be stored as {kind}")
    if kind is dtypes.bool_ and count > 1:
        raise NotImplementedError(f"evenly spaced values are not implemented for {kind}")
    return finish(bind(Spaced(spec_of((count,), kind, where)), *ends, base), options)


@public
def linspace(start: Operand, end: Operand, steps: int, **options: Unpack[Options]) -> Tensor:
    """A vector of evenly spaced values: ``start + i * (end - start) / (steps - 1)``.

    Args:
        start: The first value.
        end: The last value.
        steps: How many values.

    Example:
        >>> torch.linspace(0, 1, 5)
        tensor([0.0000, 0.2500, 0.5000, 0.7500, 1.0000])
    """
    return _spaced(start, end, steps, None, options)


@public
def logspace(
    start: Operand, end: Operand, steps: int, base: float = 10.0, **options: Unpack[Options]
) -> Tensor:
    """``base`` to the power of each value of ``linspace``."""
    return _spaced(start, end, steps, base, options)
