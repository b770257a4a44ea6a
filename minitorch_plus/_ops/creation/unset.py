"""What new memory holds until it is written."""

from __future__ import annotations

from math import nan

from ..._core import Number
from ..._core.dtype import INTEGER, dtype as DType
from ..._core.iinfo import iinfo
from ..._kernels import switches


def unset_value(kind: DType) -> Number | None:
    """None for anything; in deterministic mode, a value that stands out if it is read."""
    if not (switches.deterministic and switches.fill_uninitialized_memory):
        return None
    if kind._differentiable:
        return complex(nan, nan) if kind.is_complex else nan
    return iinfo(kind).max if kind._category == INTEGER else True
