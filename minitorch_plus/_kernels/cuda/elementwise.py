"""Runs a formula in one launch, where CuPy would take one for each step."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..ir import Formula, formula_of
from ..ir.tracing import MOST_CHANGING
from ..striding import element_steps, merged
from .launch import Blanks, over_elements
from .rendering import C_TYPES, render

# As in the sources.
MOST_DIMS, MOST_ARRAYS, MOST_FIXED = 6, 6, 32
_LAYOUT = np.dtype(
    [("head", np.int64, 2), ("table", np.int64, (1 + MOST_ARRAYS, MOST_DIMS))],
)
_NUMBERS = np.dtype([("changing", np.float64, MOST_CHANGING), ("fixed", np.int64, MOST_FIXED)])


def packed_numbers(formula: Formula, changing: Sequence[float]) -> Array:
    """The ``Numbers`` of ``common.cuh``."""
    packed = np.zeros(1, _NUMBERS)
    packed["changing"][0, : len(changing)] = changing
    packed["fixed"][0, : len(formula.numbers)] = formula.numbers
    return packed


@functools.cache
def blanks_of(text: str, arrays: tuple[tuple[int, str], ...]) -> Blanks:
    """What ``elementwise.cu`` leaves open, for arrays with these places and dtypes."""
    slots = {place: slot for slot, (place, _) in enumerate(arrays)}
    parameters = "".join(f", {C_TYPES[dtype]}* x{place}" for place, dtype in arrays)
    return ("arrays", parameters), ("steps", render(text, lambda at: f"x{at}[at[{slots[at]}]]"))


def map_formula(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Any:
    if isinstance(function, np.ufunc):  # CuPy's own takes one launch
        return NotImplemented
    formula, changing = formula_of(function, operands, out)
    if formula is None or len(formula.numbers) > MOST_FIXED:
        return NotImplemented
    arrays = {len(operands): out} | {at: x for at, x in enumerate(operands) if hasattr(x, "ndim")}
    if not all(type(x) is type(out) and x.dtype.name in C_TYPES for x in arrays.values()):
        return NotImplemented
    steps = [element_steps(x.shape, x.strides, x.itemsize, out.ndim) for x in arrays.values()]
    dims = merged(out.shape, steps)
    if len(dims) > MOST_DIMS or len(arrays) > MOST_ARRAYS:
        return NotImplemented
    layout = np.zeros(1, _LAYOUT)
    layout["head"] = out.size, len(dims)
    layout["table"][0, : 1 + len(arrays), : len(dims)] = np.transpose(dims)
    blanks = blanks_of(formula.text, tuple((at, x.dtype.name) for at, x in arrays.items()))
    numbers = packed_numbers(formula, changing)
    over_elements(
        "elementwise.map", out, out.size, layout, numbers, *arrays.values(), blanks=blanks
    )
    return out
