"""Applies one of ``row_formulas.py`` to operands that broadcast."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array
from ..dispatch import tunable
from ..widening import widened
from .copying import contiguous, copy_into
from .summation import LONGEST_PLAIN_SUM


@tunable
def map_rows(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Array:
    """``out[...] = function(*operands)``. Half precision is computed in float32, and rounded once.

    The operands that the function writes to are row-major, and have no 16-bit floats.
    """
    return copy_into(out, function(*[_summable(x) if hasattr(x, "ndim") else x for x in operands]))


def _summable(x: Array) -> Array:
    return widened(contiguous(x) if x.shape[-1] > LONGEST_PLAIN_SUM else x)
