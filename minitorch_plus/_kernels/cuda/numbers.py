"""The Python numbers of a formula, as a kernel's argument."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from ..._core import Array
from ..ir import Formula
from ..ir.tracing import MOST_CHANGING
from .launch import by_value

MOST_FIXED = 32  # as in common.cuh
_FORM = struct.Struct(f"{MOST_CHANGING}d{8 * MOST_FIXED}s")


def packed_numbers(formula: Formula, changing: Sequence[float]) -> Array:
    """The ``Numbers`` of ``common.cuh``."""
    assert len(formula.numbers) <= MOST_FIXED, formula.text
    unused = [0.0] * (MOST_CHANGING - len(changing))
    return by_value(_FORM.pack(*changing, *unused, formula.numbers.tobytes()))
